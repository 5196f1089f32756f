import { useSyncExternalStore } from 'react';

export const isLooking = (): boolean => !document.hidden && document.hasFocus();

export function onLookingChange(listener: () => void): () => void {
  const listening = new AbortController();
  for (const type of ['focus', 'blur', 'visibilitychange']) {
    window.addEventListener(type, listener, { signal: listening.signal });
  }
  return () => listening.abort();
}

export const useIsLooking = (): boolean => useSyncExternalStore(onLookingChange, isLooking);
