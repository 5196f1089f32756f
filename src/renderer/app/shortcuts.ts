import { useEffect } from 'react';
import type { Host } from '../host/hosts.js';
import { useHost } from '../host/use-host.js';
import { isComposing } from '../ui/keys.js';
import { newAgent, showNextThatNeedsMe, stopCurrent, toggleMaximized } from './commands.js';
import { restoreWall, useView } from './view.js';

const IS_MAC = navigator.userAgent.includes('Mac');

interface Shortcut {
  /** Pressed with ⌘ on macOS, and with Ctrl elsewhere. */
  key: string;
  run: (host: Host) => void;
}

export const SHORTCUTS = {
  // A browser keeps N for its own new window.
  newAgent: { key: window.weft ? 'N' : 'I', run: newAgent },
  nextThatNeedsMe: { key: 'J', run: showNextThatNeedsMe },
  maximize: { key: 'E', run: toggleMaximized },
  stop: { key: '.', run: stopCurrent },
} satisfies Record<string, Shortcut>;

export const keysOf = ({ key }: Shortcut): string => (IS_MAC ? `⌘${key}` : `Ctrl+${key}`);

function shortcutFor(event: KeyboardEvent): Shortcut | undefined {
  if (!(IS_MAC ? event.metaKey : event.ctrlKey) || event.altKey || event.shiftKey) return undefined;
  return Object.values(SHORTCUTS).find(({ key }) => key === event.key.toUpperCase());
}

export function useShortcuts(): void {
  const host = useHost();
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const isInPopup = event.target instanceof Element && event.target.closest('[role=menu]');
      if (isComposing(event) || isInPopup || useView.getState().dialog) return;
      if (event.key === 'Escape') return restoreWall();
      const shortcut = shortcutFor(event);
      if (!shortcut) return;
      event.preventDefault();
      shortcut.run(host);
    }
    // Capturing sees a dialog's Escape while that dialog is still open.
    window.addEventListener('keydown', onKeyDown, true);
    return () => window.removeEventListener('keydown', onKeyDown, true);
  }, [host]);
}
