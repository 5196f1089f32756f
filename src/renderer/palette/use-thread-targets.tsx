import { MessageSquare } from 'lucide-react';
import { reportRefusal } from '../app/refusals.js';
import { openThread } from '../history/open-thread.js';
import { useThreads } from '../history/use-threads.js';
import { useHost } from '../host/use-host.js';
import type { Target } from './targets.js';

const MOST_THREADS = 20;

/** The threads that match by title or text, less those whose agent is `shown` already. */
export function useThreadTargets(query: string, shown: Target[]) {
  const host = useHost();
  const { listing, isCurrent } = useThreads(query, false);
  // Those of an earlier query would be under Enter for a moment.
  const threads = isCurrent ? (listing?.threads ?? []) : [];
  const targets = threads
    .filter(({ agentId }) => !shown.some(({ id }) => id === agentId))
    .slice(0, MOST_THREADS)
    .map(({ id, title, snippet, origin }): Target => ({
      id,
      icon: <MessageSquare />,
      label: title,
      detail: snippet ?? `${origin} thread`,
      run: () => reportRefusal(openThread(host, id)),
    }));
  return { targets, note: isCurrent ? listing?.error : 'Searching threads…' };
}
