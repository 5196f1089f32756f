import { useEffect, useEffectEvent, useState } from 'react';
import { useStore } from 'zustand';
import type { Api } from '../../shared/contract.js';
import type { Update } from '../../shared/update.js';
import { Subscription } from './subscription.js';
import { useHost } from './use-host.js';

type Watch<State> = (api: Api, signal: AbortSignal) => Promise<AsyncIterable<Update<State, never>>>;

/** Follows a subscription that is all snapshots, for as long as the caller is mounted. */
export function useLatest<State>(watch: Watch<State>): State | undefined {
  const { api } = useHost();
  const [subscription] = useState(() => new Subscription<State, never>((state) => state));
  const subscribe = useEffectEvent(watch);
  useEffect(() => {
    const unmounted = new AbortController();
    const { signal } = unmounted;
    void subscription.follow(() => subscribe(api, signal), signal);
    return () => unmounted.abort();
  }, [api, subscription]);
  return useStore(subscription.store, ({ state }) => state);
}
