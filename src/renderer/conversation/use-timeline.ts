import { useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { prependOlder, reduceTimeline } from '../../shared/timeline.js';
import { Subscription } from '../host/subscription.js';
import { useHost, useIsLinked } from '../host/use-host.js';

/** Follows an agent's timeline for as long as the caller is mounted. */
export function useTimeline(id: string) {
  const { api } = useHost();
  const isLinked = useIsLinked();
  const [subscription] = useState(() => new Subscription(reduceTimeline));
  const { state: timeline, fault } = useStore(subscription.store);

  useEffect(() => {
    if (!isLinked) return;
    const unmounted = new AbortController();
    const { signal } = unmounted;
    void subscription.follow(() => api.timeline.watch({ id }, { signal }), signal);
    return () => unmounted.abort();
  }, [api, id, isLinked, subscription]);

  async function loadOlder(cursor: string) {
    const older = await api.timeline.older({ id, cursor });
    // A snapshot may have replaced the turns that this page leads up to.
    subscription.amend((now) => (now.olderCursor === cursor ? prependOlder(now, older) : now));
  }

  return { timeline, fault: isLinked ? fault : null, loadOlder };
}
