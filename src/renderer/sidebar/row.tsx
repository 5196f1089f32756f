import type { ComponentProps, ReactNode } from 'react';
import { Title } from '../ui/title.js';

type RowProps = Omit<ComponentProps<'button'>, 'className' | 'children'> & {
  children: string;
  icon: ReactNode;
  /** Dim text at the end, which is no part of the button's name. */
  aside?: ReactNode;
  isCurrent?: boolean;
};

export function Row({ icon, aside, isCurrent = false, children, ...props }: RowProps) {
  return (
    <button
      type="button"
      aria-current={isCurrent}
      className={`flex h-7 w-full shrink-0 items-center gap-2 rounded-md px-2 text-left -outline-offset-2 hover:bg-chosen ${isCurrent ? 'bg-chosen' : ''}`}
      {...props}
    >
      <span className="shrink-0 text-dim">{icon}</span>
      <span className="flex flex-1">
        <Title>{children}</Title>
      </span>
      <span aria-hidden className="max-w-[45%] truncate text-xs text-dim empty:hidden">
        {aside}
      </span>
    </button>
  );
}
