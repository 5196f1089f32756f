import type { ReactNode } from 'react';

export function Section(props: { title: string; lead?: ReactNode; children: ReactNode }) {
  return (
    <section className="grid gap-3 border-t pt-3">
      <div>
        <h3 className="font-semibold">{props.title}</h3>
        <p className="text-xs text-dim empty:hidden">{props.lead}</p>
      </div>
      {props.children}
    </section>
  );
}
