import type { ITheme } from '@xterm/xterm';

/** The app's colours as they are now, since xterm cannot follow a CSS variable. */
export function terminalTheme(): ITheme {
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string) => style.getPropertyValue(`--color-${name}`);
  return {
    background: colour('tile'),
    foreground: colour('text'),
    cursor: colour('accent'),
    cursorAccent: colour('tile'),
    selectionBackground: `${colour('accent')}55`,
    red: colour('bad'),
    green: colour('ok'),
    yellow: colour('ask'),
    blue: colour('accent'),
    brightBlack: colour('dim'),
  };
}
