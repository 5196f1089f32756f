import { FitAddon } from '@xterm/addon-fit';
import { Terminal } from '@xterm/xterm';
import { webUrl } from '../text/web-url.js';
import { terminalTheme } from './theme.js';

const FONT = { fontFamily: '"JetBrains Mono Variable", monospace', fontSize: 12 };

function openLink(_click: MouseEvent, href: string) {
  const url = webUrl(href);
  if (url) window.open(url, '_blank', 'noreferrer');
}

/** Draws a terminal that fills `element` and follows the theme, until `signal` aborts. */
export async function openScreen(element: HTMLElement, signal: AbortSignal): Promise<Terminal> {
  // Cells are measured once, so the font has to be there first.
  await document.fonts.load(`${FONT.fontSize}px ${FONT.fontFamily}`);
  signal.throwIfAborted();
  const screen = new Terminal({
    ...FONT,
    lineHeight: 1.2,
    scrollback: 5000,
    minimumContrastRatio: 4.5,
    theme: terminalTheme(),
    linkHandler: { activate: openLink },
  });
  const fit = new FitAddon();
  screen.loadAddon(fit);
  screen.open(element);
  fit.fit();
  const sizes = new ResizeObserver(() => fit.fit());
  sizes.observe(element);
  const recolour = () => (screen.options.theme = terminalTheme());
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', recolour, { signal });
  signal.addEventListener('abort', () => {
    sizes.disconnect();
    screen.dispose();
  });
  return screen;
}
