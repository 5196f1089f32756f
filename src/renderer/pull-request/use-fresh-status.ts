import { useEffect } from 'react';
import { isLive, type PullRequestState } from '../../shared/pull-request.js';
import { useHost } from '../host/use-host.js';

const ON_RETURN_MS = 10_000;
const WHILE_CI_RUNS_MS = 30_000;
const OTHERWISE_MS = 120_000;

/** Has the host ask the forge, only while the pull request is open and in sight. */
export function useFreshStatus(id: string, state: PullRequestState): void {
  const { api } = useHost();
  const isFollowed = isLive(state);
  const isPolled = state.number !== null;
  const awaitsCi = isPolled && state.ci === null && !state.isPushing;
  const periodMs = state.ci === 'pending' ? WHILE_CI_RUNS_MS : OTHERWISE_MS;

  useEffect(() => {
    if (!isFollowed) return undefined;
    function ask(maxAgeMs: number) {
      // A lost link has a banner of its own.
      if (!document.hidden) api.pullRequests.refresh({ id, maxAgeMs }).catch(() => {});
    }
    const abort = new AbortController();
    window.addEventListener('focus', () => ask(ON_RETURN_MS), { signal: abort.signal });
    const timer = isPolled ? setInterval(() => ask(periodMs / 2), periodMs) : undefined;
    // CI begins a little after a push, if the project has any.
    const early = awaitsCi ? setTimeout(() => ask(ON_RETURN_MS), WHILE_CI_RUNS_MS / 2) : undefined;
    ask(periodMs);
    return () => {
      abort.abort();
      clearInterval(timer);
      clearTimeout(early);
    };
  }, [api, id, isFollowed, isPolled, awaitsCi, periodMs]);
}
