import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ItemState } from '../../shared/timeline.js';
import { SECOND, stopwatch } from '../text/time.js';
import type { Fold } from './unfolding.js';

const REMARKS: Partial<Record<ItemState, ReactNode>> = {
  failed: <span className="text-bad">failed</span>,
  declined: 'denied',
  'cut-off': 'cut off',
};

export const WELL = 'my-1 rounded-md bg-well px-2.5 py-1.5 text-dim';

const ROW = 'flex h-6 w-full items-center gap-2 rounded-sm text-left text-dim -outline-offset-2';

/** Says nothing of less than a second. */
export const Duration = ({ ms }: { ms: number | null }) =>
  ms !== null && ms >= SECOND && <span>{stopwatch(ms)}</span>;

interface StepProps {
  fold: Fold;
  icon: LucideIcon;
  state: ItemState;
  title: ReactNode;
  /** Figures at the end of the row. */
  aside?: ReactNode;
  /** A control after the row, which takes room only while the row is pointed at or focused. */
  action?: ReactNode;
  /** Shown while folded. */
  preview?: ReactNode;
  /** Shown, and rendered, only once unfolded. */
  children?: ReactNode;
}

/** One thing an agent did, as a row that unfolds. */
export function Step(props: StepProps) {
  const { fold, icon: Icon, state, title, aside, action, preview, children } = props;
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
    <div>
      <div className="group/step flex">
        {children ? (
          <button
            type="button"
            aria-expanded={fold.isOpen}
            className={`${ROW} hover:text-text`}
            onClick={fold.toggle}
          >
            {row}
          </button>
        ) : (
          <div className={ROW}>{row}</div>
        )}
        {action && (
          <span className="hidden shrink-0 pl-1 group-focus-within/step:block group-hover/step:block">
            {action}
          </span>
        )}
      </div>
      {fold.isOpen && children ? children : preview}
    </div>
  );
}
