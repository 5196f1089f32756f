import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

const TONES = {
  plain: 'bg-tile text-text hover:bg-chosen',
  primary: 'border-accent bg-accent text-on-accent outline-offset-1 hover:opacity-95',
  ask: 'border-ask bg-ask text-on-accent outline-offset-1 hover:opacity-95',
};

type ButtonProps = Omit<ComponentProps<'button'>, 'className'>;

export function Button({ tone = 'plain', ...props }: ButtonProps & { tone?: keyof typeof TONES }) {
  return (
    <button
      type="button"
      className={`inline-flex max-w-full shrink-0 items-center gap-2 rounded-md border px-2.5 py-0.5 text-left font-medium disabled:opacity-50 aria-disabled:opacity-50 ${TONES[tone]}`}
      {...props}
    />
  );
}

type IconButtonProps = ButtonProps & { icon: LucideIcon; label: string };

export function IconButton({ icon: Icon, label, ...props }: IconButtonProps) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className="grid size-6 shrink-0 place-items-center rounded-md text-dim hover:bg-chosen hover:text-text"
      {...props}
    >
      <Icon />
    </button>
  );
}

export function ButtonRow(props: Pick<ComponentProps<'div'>, 'children'>) {
  return <div className="flex flex-wrap items-center gap-1.5" {...props} />;
}
