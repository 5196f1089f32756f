import { createContext, use, useEffect, useEffectEvent } from 'react';
import { useView } from '../app/view.js';

/** True where one thing has the user's whole attention, so that single keys can act on it. */
export const SingleKeys = createContext(false);

const TAKES_KEYS = 'input, textarea, select, [role=menu]';
const TAKES_ARROWS = `${TAKES_KEYS}, [role=group]`;

function isTaken({ key, target }: KeyboardEvent) {
  const takers = key.startsWith('Arrow') ? TAKES_ARROWS : TAKES_KEYS;
  return useView.getState().dialog || (target instanceof Element && target.closest(takers));
}

/** Follows `keys`, pressed alone, unless they type into something or scroll it. */
export function useSingleKey(keys: string[], onPress: () => void, { repeats = false } = {}): void {
  const isOn = use(SingleKeys);
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || (event.repeat && !repeats)) return;
    if (!keys.some((key) => key.toLowerCase() === event.key.toLowerCase()) || isTaken(event))
      return;
    event.preventDefault();
    onPress();
  });
  useEffect(() => {
    if (!isOn) return undefined;
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, [isOn]);
}
