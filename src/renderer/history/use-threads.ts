import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../shared/errors.js';
import type { ThreadPage, ThreadSummary } from '../../shared/history.js';
import { useHost } from '../host/use-host.js';

/** A search reads every thread, so it waits for a pause in typing. */
const TYPING_PAUSE_MS = 150;

interface Listing extends ThreadPage {
  search: string;
  archived: boolean;
  error: string | null;
}

const NOTHING: ThreadPage = { threads: [], nextCursor: null };

/** A match in a title comes first, and may come again where the text matches. */
function append(known: ThreadSummary[], next: ThreadSummary[]) {
  const ids = new Set(known.map(({ id }) => id));
  return [...known, ...next.filter(({ id }) => !ids.has(id))];
}

/** The pages loaded so far. Those of the last query stay until the next one's arrive. */
export function useThreads(search: string, archived: boolean) {
  const { api } = useHost();
  const [listing, setListing] = useState<Listing>();
  const [round, setRound] = useState(0);
  const requested = useRef<Listing>(undefined);

  useEffect(() => {
    let isCurrent = true;
    const show = (page: ThreadPage, error: string | null = null) =>
      isCurrent && setListing({ ...page, search, archived, error });
    const load = () =>
      void api.history
        .list({ search, archived })
        .then(show, (error) => show(NOTHING, messageOf(error)));
    const timer = setTimeout(load, search ? TYPING_PAUSE_MS : 0);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
    // oxlint-disable-next-line react/exhaustive-effect-dependencies -- a new round asks again
  }, [api, search, archived, round]);

  function loadMore() {
    if (!listing?.nextCursor || listing.error || requested.current === listing) return;
    requested.current = listing;
    const extend = (changes: Partial<Listing>) =>
      setListing((now) => (now === listing ? { ...now, ...changes } : now));
    api.history
      .list({ search: listing.search, archived: listing.archived, cursor: listing.nextCursor })
      .then(
        (page) => extend({ ...page, threads: append(listing.threads, page.threads) }),
        (error) => extend({ error: messageOf(error) }),
      );
  }

  /** Shows the effect of an action without losing the pages that are loaded. Null drops the row. */
  const replace = (id: string, next: ThreadSummary | null) =>
    setListing(
      (now) =>
        now && {
          ...now,
          threads: now.threads.flatMap((old) => (old.id === id ? (next ?? []) : old)),
        },
    );

  const isCurrent = listing?.search === search && listing.archived === archived;
  return { listing, isCurrent, loadMore, replace, askAgain: () => setRound(round + 1) };
}
