import { type ComponentProps, use, useRef } from 'react';
import { Button } from '../ui/button.js';
import { SingleKeys, useSingleKey } from './single-keys.js';

/** Leaves the last lines of one page at the top of the next. */
const PAGE_SHARE = 0.85;

/** Scrolls a page towards a button that is below the fold, and says whether it had to. */
function pageTowards(button: HTMLElement) {
  const scroller = button.closest('[role=group]');
  if (!scroller) return false;
  const isBelow = button.getBoundingClientRect().top >= scroller.getBoundingClientRect().bottom;
  if (isBelow) scroller.scrollTop += scroller.clientHeight * PAGE_SHARE;
  return isBelow;
}

type KeyButtonProps = Omit<ComponentProps<typeof Button>, 'onClick'> & {
  letter: string | undefined;
  /** Like the mouse, the key has to pass all that comes before the button. */
  afterReading?: boolean;
  onPress: () => void;
};

/** A button that a single key presses too, where there are `SingleKeys`. */
export function KeyButton({ letter, afterReading, onPress, children, ...props }: KeyButtonProps) {
  const ref = useRef<HTMLButtonElement>(null);
  const key = use(SingleKeys) ? letter : undefined;
  useSingleKey(key === undefined ? [] : [key], () => {
    if (!(afterReading && ref.current && pageTowards(ref.current))) onPress();
  });
  return (
    <Button ref={ref} aria-keyshortcuts={key} onClick={() => onPress()} {...props}>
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
