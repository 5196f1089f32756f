import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, useEffect, useRef } from 'react';
import type { ThreadSummary } from '../../shared/history.js';
import { ago, MINUTE } from '../text/time.js';
import { useClock } from '../ui/use-clock.js';
import { Marked } from './marked.js';

const ROW_HEIGHT = 54;
/** The next page is asked for this many rows before the end. */
const LOOKAHEAD = 20;

export const LIST_ID = 'threads';

export const rowId = ({ id }: ThreadSummary): string => `thread-${id}`;

const folderName = (path: string) => path.split(/[\\/]/).at(-1);

interface ThreadListProps {
  threads: ThreadSummary[];
  search: string;
  chosen: ThreadSummary | undefined;
  onChoose: (thread: ThreadSummary) => void;
  onOpen: (thread: ThreadSummary) => void;
  onKeyDown: (event: KeyboardEvent) => void;
  onNearEnd: () => void;
}

function Row({ thread, search, now }: { thread: ThreadSummary; search: string; now: number }) {
  const { title, snippet, origin, cwd, branch, agentId, updatedAt } = thread;
  const place = agentId && branch ? branch : folderName(cwd);
  return (
    <>
      <div className="flex items-baseline gap-2">
        <span className="flex-1 truncate font-medium">
          <Marked text={title} search={search} />
        </span>
        <span className="shrink-0 text-xs text-dim">{ago(now - updatedAt)}</span>
      </div>
      <div className="truncate text-xs text-dim">
        {snippet ? <Marked text={snippet} search={search} /> : `${origin} · ${place}`}
      </div>
    </>
  );
}

/** Draws only the rows in view. */
export function ThreadList({ threads, search, chosen, ...on }: ThreadListProps) {
  const ref = useRef<HTMLDivElement>(null);
  const now = useClock(MINUTE);
  // oxlint-disable-next-line react/incompatible-library -- nothing memoized is given `rows`
  const rows = useVirtualizer({
    count: threads.length,
    getScrollElement: () => ref.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  const visible = rows.getVirtualItems();
  const chosenAt = chosen ? threads.indexOf(chosen) : -1;
  const isNearEnd = (visible.at(-1)?.index ?? 0) + LOOKAHEAD >= threads.length;

  useEffect(() => {
    if (isNearEnd) on.onNearEnd();
  });
  useEffect(() => {
    if (chosenAt >= 0) rows.scrollToIndex(chosenAt);
  }, [rows, chosenAt]);

  return (
    <div
      ref={ref}
      id={LIST_ID}
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- a select cannot be virtualised
      role="listbox"
      tabIndex={0}
      aria-label="Threads"
      aria-activedescendant={chosen && rowId(chosen)}
      hidden={threads.length === 0}
      className="flex-1 overflow-y-auto rounded-b-lg -outline-offset-2 contain-strict"
      onKeyDown={on.onKeyDown}
    >
      <div className="relative m-1.5" style={{ height: rows.getTotalSize() }}>
        {visible.map(({ index, start, size }) => {
          const thread = threads[index];
          return (
            thread && (
              // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the list takes the keys
              <div
                key={thread.id}
                id={rowId(thread)}
                // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- as the list
                role="option"
                aria-selected={thread === chosen}
                aria-posinset={index + 1}
                aria-setsize={threads.length}
                className="absolute inset-x-0 grid cursor-default content-center rounded-md px-2.5 select-none hover:bg-raised aria-selected:bg-chosen"
                style={{ top: start, height: size }}
                onClick={() => on.onChoose(thread)}
                onDoubleClick={() => on.onOpen(thread)}
              >
                <Row thread={thread} search={search} now={now} />
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}
