import type { ReactNode } from 'react';

/** A boxed list of `li` elements. */
export function Rows({ label, children }: { label: string; children: ReactNode }) {
  return (
    <ul aria-label={label} className="divide-y rounded-lg border *:px-3 *:py-2 empty:hidden">
      {children}
    </ul>
  );
}
