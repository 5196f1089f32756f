import { Search } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { MAX_SEARCH_LENGTH, type ThreadSummary } from '../../shared/history.js';
import { reportRefusal } from '../app/refusals.js';
import { useHost } from '../host/use-host.js';
import { Reading } from '../ui/reading.js';
import { openThread } from './open-thread.js';
import { LIST_ID, rowId, ThreadList } from './thread-list.js';
import { ThreadView } from './thread-view.js';
import { useThreads } from './use-threads.js';

const PANEL = 'flex min-h-0 flex-col rounded-lg border bg-tile';

const STEPS: Partial<Record<string, number>> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
};

function emptyText(search: string, archived: boolean) {
  if (search) return `No ${archived ? 'archived ' : ''}thread has “${search}” in it.`;
  return archived
    ? 'Nothing is archived.'
    : 'No threads yet. Those begun here, in the Codex CLI or in an IDE all appear in this list.';
}

export default function ThreadBrowser() {
  const host = useHost();
  const [typed, setTyped] = useState('');
  const [archived, setArchived] = useState(false);
  const [chosenId, setChosenId] = useState<string>();
  const { listing, isCurrent, loadMore, replace, askAgain } = useThreads(typed.trim(), archived);
  const threads = listing?.threads ?? [];
  const chosen = threads.find(({ id }) => id === chosenId) ?? threads[0];

  function open({ id, archived: isArchived }: ThreadSummary) {
    if (!isArchived) reportRefusal(openThread(host, id));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!chosen || event.nativeEvent.isComposing) return;
    // Until the results are in, the chosen row belongs to an earlier search.
    if (event.key === 'Enter' && isCurrent) open(chosen);
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const at = Math.min(Math.max(threads.indexOf(chosen) + step, 0), threads.length - 1);
    setChosenId(threads[at]?.id);
  }

  function onChange(thread: ThreadSummary, next: ThreadSummary | null) {
    const at = threads.indexOf(thread);
    if (!next) setChosenId((threads[at + 1] ?? threads[at - 1])?.id);
    replace(thread.id, next);
  }

  return (
    <div className="grid min-h-0 flex-1 grid-cols-[clamp(220px,32%,400px)_1fr] grid-rows-1 gap-2">
      <section aria-label="History" aria-busy={!isCurrent} className={PANEL}>
        <div className="grid gap-2 border-b p-2.5">
          <label className="flex items-center gap-2 rounded-md border bg-well px-2.5 text-dim outline-accent focus-within:outline-2">
            <Search />
            <input
              // oxlint-disable-next-line jsx-a11y/no-autofocus -- the screen is opened to search
              autoFocus
              // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- it is an input
              role="combobox"
              aria-label="Search every thread"
              aria-expanded={threads.length > 0}
              aria-controls={LIST_ID}
              aria-activedescendant={chosen && rowId(chosen)}
              placeholder="Search every thread"
              maxLength={MAX_SEARCH_LENGTH}
              spellCheck={false}
              className="flex-1 py-1.5 text-text outline-none"
              value={typed}
              onChange={(event) => {
                setTyped(event.target.value);
                setChosenId(undefined);
              }}
              onKeyDown={onKeyDown}
            />
          </label>
          <div className="flex gap-1">
            {[false, true].map((shelf) => (
              <button
                key={String(shelf)}
                type="button"
                aria-pressed={shelf === archived}
                className="rounded-md px-2 py-0.5 text-xs text-dim hover:text-text aria-pressed:bg-chosen aria-pressed:font-medium aria-pressed:text-text"
                onClick={() => setArchived(shelf)}
              >
                {shelf ? 'Archived' : 'Current'}
              </button>
            ))}
          </div>
        </div>
        <ThreadList
          threads={threads}
          search={listing?.search ?? ''}
          chosen={chosen}
          onChoose={({ id }) => setChosenId(id)}
          onOpen={open}
          onKeyDown={onKeyDown}
          onNearEnd={loadMore}
        />
        <div className="p-4 text-dim empty:hidden">
          {listing?.error === null ? (
            threads.length === 0 && <output>{emptyText(listing.search, listing.archived)}</output>
          ) : (
            <Reading what="the threads" error={listing?.error ?? null} askAgain={askAgain} />
          )}
        </div>
      </section>
      <div className={PANEL}>
        {listing && !chosen && (
          <p className="m-auto p-8 text-center text-dim">
            A thread opens here, to read, continue or fork.
          </p>
        )}
        {chosen && (
          <ThreadView key={chosen.id} thread={chosen} onChange={(next) => onChange(chosen, next)} />
        )}
      </div>
    </div>
  );
}
