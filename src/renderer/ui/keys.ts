import type { KeyboardEvent as ReactKeyboardEvent } from 'react';

/** Safari ends a composition before the key that confirms it, which then has this code. */
const IME_KEY_CODE = 229;

export const IS_MAC = navigator.userAgent.includes('Mac');

/** ⌘ on macOS, and Ctrl elsewhere. */
export const hasMod = (event: Pick<KeyboardEvent, 'metaKey' | 'ctrlKey'>): boolean =>
  IS_MAC ? event.metaKey : event.ctrlKey;

export const isComposing = (event: KeyboardEvent): boolean =>
  event.isComposing || event.keyCode === IME_KEY_CODE;

/** For a text area: Enter submits its form, and Shift+Enter starts a new line. */
export function submitOnEnter(event: ReactKeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || isComposing(event.nativeEvent)) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}
