import { useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { prependOlder, reduceTimeline } from '../../shared/timeline.js';
import { Subscription } from '../host/subscription.js';
import { useHost, useIsLinked } from '../host/use-host.js';

interface TimelineOptions {
  subAgent?: string;
  isPaused?: boolean;
}

/** Follows an agent's timeline, or a sub-agent's. Paused, it keeps what it has and is sent nothing. */
export function useTimeline(id: string, { subAgent, isPaused = false }: TimelineOptions) {
  const { api } = useHost();
  const isLinked = useIsLinked();
  const [subscription] = useState(() => new Subscription(reduceTimeline));
  const { state: timeline, fault } = useStore(subscription.store);

  useEffect(() => {
    if (!isLinked || isPaused) return;
    const unmounted = new AbortController();
    const { signal } = unmounted;
    void subscription.follow(() => api.timeline.watch({ id, subAgent }, { signal }), signal);
    return () => unmounted.abort();
  }, [api, id, isLinked, isPaused, subAgent, subscription]);

  async function loadOlder(cursor: string, limit?: number) {
    const older = await api.timeline.older({ id, subAgent, cursor, limit });
    // A snapshot may have replaced the turns that this page leads up to.
    subscription.amend((now) => (now.olderCursor === cursor ? prependOlder(now, older) : now));
  }

  return { timeline, fault: isLinked ? fault : null, loadOlder };
}
