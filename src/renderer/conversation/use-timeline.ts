import { useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { prependOlder, reduceTimeline } from '../../shared/timeline.js';
import { Subscription } from '../host/subscription.js';
import { useHost, useIsLinked } from '../host/use-host.js';

/** Three pages, so that a tile which is left open all night does not grow all night. */
const MAX_HELD_TURNS = 30;

interface TimelineOptions {
  subAgent?: string;
  isPaused?: boolean;
  /** Nobody is reading the older turns, which a new snapshot leaves out. */
  mayShed?: boolean;
}

/** Follows an agent's timeline, or a sub-agent's. Paused, it keeps what it has and is sent nothing. */
export function useTimeline(id: string, { subAgent, isPaused = false, mayShed }: TimelineOptions) {
  const { api } = useHost();
  const isLinked = useIsLinked();
  const [subscription] = useState(() => new Subscription(reduceTimeline));
  const { state: timeline, fault } = useStore(subscription.store);
  const [shedAt, setShedAt] = useState<string>();
  const latest = timeline?.turns.at(-1);
  const isOverlong = (timeline?.turns.length ?? 0) > MAX_HELD_TURNS;
  // Only under a running turn, when the view is moving anyway.
  if (mayShed && isOverlong && latest?.state === 'running' && latest.id !== shedAt) {
    setShedAt(latest.id);
  }

  useEffect(() => {
    if (!isLinked || isPaused) return;
    const unmounted = new AbortController();
    const { signal } = unmounted;
    void subscription.follow(() => api.timeline.watch({ id, subAgent }, { signal }), signal);
    return () => unmounted.abort();
    // oxlint-disable-next-line react/exhaustive-effect-dependencies -- `shedAt` asks for a snapshot
  }, [api, id, isLinked, isPaused, shedAt, subAgent, subscription]);

  async function loadOlder(cursor: string, limit?: number) {
    const older = await api.timeline.older({ id, subAgent, cursor, limit });
    // A snapshot may have replaced the turns that this page leads up to.
    subscription.amend((now) => (now.olderCursor === cursor ? prependOlder(now, older) : now));
  }

  return { timeline, fault: isLinked ? fault : null, loadOlder };
}
