import { ChevronDown, ChevronUp, Search, X } from 'lucide-react';
import {
  type KeyboardEvent,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { MAX_TURNS_PER_PAGE } from '../../shared/limits.js';
import type { Timeline } from '../../shared/timeline.js';
import { IconButton } from '../ui/button.js';
import { ErrorText } from '../ui/error-text.js';
import { isComposing } from '../ui/keys.js';
import { useAction } from '../ui/use-action.js';
import { closeFind, useFinding } from './find-state.js';
import { type Match, searchFor } from './matches.js';
import { showMatch } from './show-match.js';

const MAX_QUERY_LENGTH = 1000;

interface FindBarProps {
  timeline: Timeline;
  loadOlder: (cursor: string, limit: number) => Promise<void>;
  /** The match that the conversation has unfolded, after `onFound` asked for it. */
  found: Match | undefined;
  onFound: (match: Match | undefined) => void;
}

const isSame = (one: Match | undefined, other: Match | undefined) =>
  one?.itemId === other?.itemId && one?.turnId === other?.turnId && one?.nth === other?.nth;

const viewportBeside = (input: Element | null) =>
  input?.closest('article')?.querySelector<HTMLElement>('[data-viewport]');

/** Loads the whole thread, since Codex's own search leaves out commands, edits and reasoning. */
export function FindBar({
  timeline: { turns, olderCursor },
  loadOlder,
  found,
  onFound,
}: FindBarProps) {
  const ref = useRef<HTMLInputElement>(null);
  const wantsFocus = useFinding((finding) => finding.wantsFocus);
  const [query, setQuery] = useState('');
  const search = useMemo(() => searchFor(query), [query]);
  const matches = useMemo(() => search(turns), [search, turns]);
  const at = matches.findLastIndex((match) => isSame(match, found));
  const { run, error } = useAction();
  const load = useEffectEvent((cursor: string) => run(() => loadOlder(cursor, MAX_TURNS_PER_PAGE)));
  const missing = query === '' ? null : olderCursor;

  useEffect(() => {
    if (missing !== null) load(missing);
  }, [missing]);

  useEffect(() => {
    if (!wantsFocus) return;
    ref.current?.focus();
    ref.current?.select();
    // The menu or palette that asked for this hands the focus back as it closes.
    const frame = requestAnimationFrame(() => {
      ref.current?.focus();
      useFinding.setState({ wantsFocus: false });
    });
    return () => cancelAnimationFrame(frame);
  }, [wantsFocus]);

  // The search starts from the end, where the reader is.
  useLayoutEffect(() => {
    if (at === -1) onFound(matches.at(-1));
  }, [at, matches, onFound]);

  useEffect(() => {
    const viewport = viewportBeside(ref.current);
    return found && viewport && query !== '' ? showMatch(viewport, query, found) : undefined;
  }, [found, query]);

  const step = (by: number) => onFound(matches.at((at + by) % matches.length));

  function close() {
    viewportBeside(ref.current)?.focus({ preventScroll: true });
    closeFind();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === 'Escape') {
      event.preventDefault();
      close();
    }
    if (event.key === 'Enter' && event.target === ref.current) step(event.shiftKey ? -1 : 1);
  }

  const more = missing === null ? '' : '…';
  const count = matches.length === 0 ? 'No matches' : `${at + 1} of ${matches.length}`;
  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- for its controls
    <search
      aria-label="Find in the conversation"
      className="border-b px-3 py-1"
      onKeyDown={onKeyDown}
    >
      <div className="mx-auto flex max-w-3xl items-center gap-1 text-dim">
        <Search />
        <input
          ref={ref}
          aria-label="Find"
          placeholder="Find in the conversation"
          maxLength={MAX_QUERY_LENGTH}
          className="h-6 grow rounded-sm px-1 text-text"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        <output className="shrink-0 px-1 text-xs">
          {query !== '' && (more && matches.length === 0 ? 'Searching' : count) + more}
        </output>
        <IconButton icon={ChevronUp} label="Previous match" onClick={() => step(-1)} />
        <IconButton icon={ChevronDown} label="Next match" onClick={() => step(1)} />
        <IconButton icon={X} label="Close find" onClick={close} />
      </div>
      <ErrorText>{error}</ErrorText>
    </search>
  );
}
