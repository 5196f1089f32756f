import { useCallback, useSyncExternalStore } from 'react';

/** The time, rounded down to `periodMs`. All clocks tick together, so they share a paint. */
export function useClock(periodMs: number): number {
  const subscribe = useCallback(
    (onTick: () => void) => {
      let timer: number;
      function wait() {
        timer = window.setTimeout(tick, periodMs - (Date.now() % periodMs));
      }
      function tick() {
        wait();
        onTick();
      }
      wait();
      return () => clearTimeout(timer);
    },
    [periodMs],
  );
  return useSyncExternalStore(subscribe, () => Math.floor(Date.now() / periodMs) * periodMs);
}
