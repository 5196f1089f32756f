import { app, Menu, Tray } from 'electron';
import { needYou, type Tally } from '../../shared/attention.js';
import type { DesktopRequest } from '../../shared/bridge.js';
import { markIcon } from './icon.js';

/** Puts Weft in the tray, and returns the way to show new counts there. */
export function createTray(show: (request?: DesktopRequest) => void): (tally: Tally) => void {
  const tray = new Tray(markIcon('calm'));
  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', () => show());
  let shown: string | undefined;

  return ({ working, queued, waiting, unread }) => {
    const counts = [
      { count: working, label: `${working} working`, click: () => show() },
      { count: queued, label: `${queued} queued`, click: () => show() },
      { count: waiting, label: needYou(waiting), click: () => show({ type: 'inbox' }) },
      { count: unread, label: `${unread} unread`, click: () => show({ type: 'inbox' }) },
    ].filter(({ count }) => count > 0);
    const text = counts.map(({ label }) => label).join(', ') || 'no agent at work';
    if (text === shown) return;
    shown = text;

    tray.setImage(markIcon(waiting > 0 ? 'calling' : 'calm'));
    tray.setToolTip(`Weft: ${text}`);
    if (process.platform === 'darwin') tray.setTitle(waiting > 0 ? String(waiting) : '');
    tray.setContextMenu(
      Menu.buildFromTemplate([
        ...counts.map(({ label, click }) => ({ label, click })),
        { type: 'separator' },
        { label: 'Show Weft', click: () => show() },
        { label: 'Quit Weft', click: () => app.quit() },
      ]),
    );
  };
}
