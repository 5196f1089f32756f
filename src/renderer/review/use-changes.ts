import { useEffect, useState } from 'react';
import { messageOf } from '../../shared/errors.js';
import type { Changes } from '../../shared/review.js';
import { useFleet, useHost, useIsLinked } from '../host/use-host.js';
import { notesOf } from './notes.js';

/** An agent's diff, read again when the host sees it change and when the window is returned to. */
export function useChanges(id: string) {
  const host = useHost();
  const version = useFleet(({ agents }) => agents[id]?.changes?.version);
  const isLinked = useIsLinked();
  const [turnId, setTurnId] = useState<string>();
  const [changes, setChanges] = useState<Changes>();
  const [error, setError] = useState<string | null>(null);
  const [round, setRound] = useState(0);

  useEffect(() => {
    if (!isLinked) return;
    const replaced = new AbortController();
    async function read() {
      void notesOf(host, id).load();
      try {
        const next = await host.api.review.changes({ id, turnId });
        if (replaced.signal.aborted) return;
        setChanges(next);
        setError(null);
      } catch (cause) {
        if (replaced.signal.aborted) return;
        // The turn may have been rewound.
        if (turnId === undefined) setError(messageOf(cause));
        setTurnId(undefined);
      }
    }
    void read();
    window.addEventListener('focus', () => void read(), { signal: replaced.signal });
    return () => replaced.abort();
    // oxlint-disable-next-line react/exhaustive-effect-dependencies -- a new version is read anew
  }, [host, id, isLinked, round, turnId, version]);

  return { changes, error, turnId, setTurnId, askAgain: () => setRound(round + 1) };
}
