import { useSyncExternalStore } from 'react';

/** One timer for all that show it, so that they share a render and a paint. */
function makeClock(periodMs: number) {
  const listeners = new Set<() => void>();
  let timer: number;
  function wait() {
    timer = window.setTimeout(tick, periodMs - (Date.now() % periodMs));
  }
  function tick() {
    wait();
    for (const listener of listeners) listener();
  }
  return {
    read: () => Math.floor(Date.now() / periodMs) * periodMs,
    subscribe(this: void, listener: () => void) {
      if (listeners.size === 0) wait();
      listeners.add(listener);
      return () => {
        listeners.delete(listener);
        if (listeners.size === 0) clearTimeout(timer);
      };
    },
  };
}

const clocks = new Map<number, ReturnType<typeof makeClock>>();

/** The time, rounded down to `periodMs`. */
export function useClock(periodMs: number): number {
  const clock = clocks.get(periodMs) ?? makeClock(periodMs);
  clocks.set(periodMs, clock);
  return useSyncExternalStore(clock.subscribe, clock.read);
}
