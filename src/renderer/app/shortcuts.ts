import { useEffect } from 'react';
import { hasMod, IS_MAC, isComposing } from '../ui/keys.js';
import { everySection } from './catalog.js';
import { stepBack, useView } from './view.js';

const POPUP = '[role=menu], [role=dialog]';
const TERMINAL = '.xterm, [data-terminal]';
const OWNS_ESCAPE = `${POPUP}, ${TERMINAL}, search, [data-owns-escape]`;

const isWithin = ({ target }: Event, selector: string) =>
  target instanceof Element && target.closest(selector) !== null;

/** The press as an action's `keys` would name it, or null where it is no shortcut. */
function keysOf(event: KeyboardEvent): string | null {
  if (!hasMod(event) || event.altKey) return null;
  // A layout with no Latin letters has its shortcuts where a US keyboard does.
  const key = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace('Key', '');
  const name = key.length === 1 ? key.toUpperCase() : key;
  // Some layouts need Shift for punctuation, so it counts only with letters.
  const isShifted = event.shiftKey && /^[A-Z]/.test(name);
  // Every Ctrl key is the shell's. As in other terminals, adding Shift reaches the app.
  if (!IS_MAC && isWithin(event, TERMINAL)) return isShifted ? `Mod+${name}` : null;
  return isShifted ? `Mod+Shift+${name}` : `Mod+${name}`;
}

function onEscape(event: KeyboardEvent) {
  if (event.key !== 'Escape' || event.defaultPrevented || isComposing(event)) return;
  if (!isWithin(event, OWNS_ESCAPE) && !useView.getState().dialog) stepBack();
}

export function useShortcuts(): void {
  useEffect(() => {
    function onShortcut(event: KeyboardEvent) {
      const pressed = keysOf(event);
      if (!pressed || isComposing(event) || isWithin(event, POPUP)) return;
      if (useView.getState().dialog) return;
      const offers = everySection().flatMap((section) => section.offers);
      const bound = offers.filter(({ keys }) => keys === pressed);
      if (bound.length === 0) return;
      event.preventDefault();
      event.stopPropagation();
      bound.find(({ isOffered }) => isOffered)?.run();
    }
    // Shortcuts come before whatever has the focus, and Escape after it.
    window.addEventListener('keydown', onShortcut, true);
    window.addEventListener('keydown', onEscape);
    return () => {
      window.removeEventListener('keydown', onShortcut, true);
      window.removeEventListener('keydown', onEscape);
    };
  }, []);
}
