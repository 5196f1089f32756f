import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ItemState } from '../../shared/timeline.js';

const REMARKS: Partial<Record<ItemState, ReactNode>> = {
  failed: <span className="text-bad">failed</span>,
  declined: 'denied',
  'cut-off': 'cut off',
};

const ROW = 'flex h-6 w-full items-center gap-2 rounded-sm text-left text-dim -outline-offset-2';

interface StepProps {
  icon: LucideIcon;
  state: ItemState;
  title: ReactNode;
  /** Figures at the end of the row. */
  aside?: ReactNode;
  /** Shown while folded. */
  preview?: ReactNode;
  /** Shown, and rendered, only once unfolded. */
  children?: ReactNode;
}

/** One thing an agent did, as a row that unfolds. */
export function Step({ icon: Icon, state, title, aside, preview, children }: StepProps) {
  const [isOpen, setOpen] = useState(false);
  const row = (
    <>
      <Icon className={state === 'running' ? 'text-accent' : ''} />
      <span className="grow truncate">{title}</span>
      <span className="flex shrink-0 gap-2 text-xs">
        {REMARKS[state]}
        {aside}
      </span>
    </>
  );
  return (
    <div data-step className="mt-1.5 [[data-step]+&]:mt-0">
      {children ? (
        <button
          type="button"
          aria-expanded={isOpen}
          className={`${ROW} hover:text-text`}
          onClick={() => setOpen(!isOpen)}
        >
          {row}
        </button>
      ) : (
        <div className={ROW}>{row}</div>
      )}
      {isOpen ? children : preview}
    </div>
  );
}
