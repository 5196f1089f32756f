import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { MenuSection } from '../../shared/bridge.js';

const IS_MAC = process.platform === 'darwin';

const LINE: Item = { type: 'separator' };

/** Builds the native menu round the page's own actions. */
export function setMenu(sections: MenuSection[], choose: (label: string) => void): void {
  const itemsIn = (name: string): Item[] =>
    sections
      .filter(({ menu, items }) => menu === name && items.length > 0)
      .flatMap(({ items }) => [
        LINE,
        ...items.map(({ label, keys, isOffered }) => ({
          label,
          enabled: isOffered,
          accelerator: keys?.replace('Mod', 'CmdOrCtrl'),
          // The page reads the keys, as only it knows when they are a terminal's.
          registerAccelerator: false,
          click: () => choose(label),
        })),
      ])
      .slice(1);

  const quit: Item[] = IS_MAC ? [] : [{ role: 'quit', accelerator: 'Ctrl+Q' }];
  const appMenu: Item[] = IS_MAC ? [{ role: 'appMenu' }] : [];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...appMenu,
      { label: '&File', submenu: [...itemsIn('Fleet'), LINE, { role: 'close' }, ...quit] },
      { role: 'editMenu' },
      { role: 'viewMenu' },
      { label: '&Go', submenu: itemsIn('Go') },
      { label: '&Agent', submenu: itemsIn('Agent') },
      { role: 'windowMenu' },
      { role: 'help', submenu: itemsIn('Help') },
    ]),
  );
}
