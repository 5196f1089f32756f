import { type ComponentProps, createContext, use, useEffect, useEffectEvent } from 'react';
import { useView } from '../app/view.js';
import { Button } from '../ui/button.js';

/** True where one thing has the user's whole attention, so that single keys can act on it. */
export const SingleKeys = createContext(false);

const TAKES_KEYS = 'input:not([type=checkbox]), textarea, select, [role=menu], [role=dialog]';

/** Follows `keys`, pressed alone, unless they are being typed into something. */
export function useSingleKey(keys: string[], onPress: () => void, { repeats = false } = {}): void {
  const isOn = use(SingleKeys);
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || (event.repeat && !repeats)) return;
    if (!keys.some((key) => key.toLowerCase() === event.key.toLowerCase())) return;
    const isTaken = event.target instanceof Element && event.target.closest(TAKES_KEYS);
    if (isTaken || useView.getState().dialog) return;
    event.preventDefault();
    onPress();
  });
  useEffect(() => {
    if (!isOn) return undefined;
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, [isOn]);
}

type KeyButtonProps = Omit<ComponentProps<typeof Button>, 'onClick'> & {
  letter: string | undefined;
  onPress: () => void;
};

/** A button that a single key presses too, where there are `SingleKeys`. */
export function KeyButton({ letter, onPress, children, ...props }: KeyButtonProps) {
  const key = use(SingleKeys) ? letter : undefined;
  useSingleKey(key === undefined ? [] : [key], onPress);
  return (
    <Button aria-keyshortcuts={key} onClick={() => onPress()} {...props}>
      {children}
      {key !== undefined && (
        <kbd
          aria-hidden
          className="rounded-sm border border-current/30 px-1 font-sans text-[10px]/3.5"
        >
          {key}
        </kbd>
      )}
    </Button>
  );
}
