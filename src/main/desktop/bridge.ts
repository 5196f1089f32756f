import { app, type BrowserWindow, dialog, type MessagePortMain } from 'electron';
import {
  type DesktopRequest,
  type Frame,
  type HostId,
  isHostId,
  type MenuSection,
} from '../../shared/bridge.js';
import { messageOf } from '../../shared/errors.js';
import type { Channel } from '../client/index.js';
import { CHANNELS } from './channels.js';
import { isOwnPage } from './page.js';

/** Passes frames both ways unread. Whichever end closes takes the other with it. */
function relay(port: MessagePortMain, link: Channel) {
  link.on('frame', (frame) => port.postMessage(frame));
  link.once('close', () => port.close());
  port.on('message', ({ data }: { data: Frame }) => link.send(data));
  port.on('close', () => link.close());
  // Until now the port has kept what the page sent.
  port.start();
}

async function pickFolder(window: BrowserWindow): Promise<string | null> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    defaultPath: app.getPath('home'),
    properties: ['openDirectory', 'createDirectory'],
  });
  return filePaths[0] ?? null;
}

export interface PageServices {
  connect(host: HostId): Promise<Channel>;
  setMenu(sections: MenuSection[]): void;
  takeRequest(): DesktopRequest | undefined;
}

/** The main process's half of `window.weft`. */
export function serveBridge(window: BrowserWindow, services: PageServices): void {
  const { ipc } = window.webContents;
  let lastFailure: string | undefined;

  /** The page keeps trying to connect, so each cause is shown once. */
  function report(error: unknown) {
    const detail = messageOf(error);
    if (detail === lastFailure || window.isDestroyed()) return;
    lastFailure = detail;
    void dialog.showMessageBox(window, { type: 'error', message: 'Weft cannot start', detail });
  }

  ipc.on(CHANNELS.connect, ({ senderFrame, ports: [port] }, host: unknown) => {
    if (!port || !isHostId(host) || !isOwnPage(senderFrame?.url)) return;
    services.connect(host).then(
      (link) => relay(port, link),
      (error: unknown) => {
        port.close();
        // The page itself says why a remote host is out of reach.
        if (host === 'local' || host === 'demo') report(error);
      },
    );
  });
  ipc.handle(CHANNELS.pickFolder, ({ senderFrame }) =>
    isOwnPage(senderFrame?.url) ? pickFolder(window) : null,
  );
  ipc.on(CHANNELS.setMenu, ({ senderFrame }, sections: MenuSection[]) => {
    if (isOwnPage(senderFrame?.url)) services.setMenu(sections);
  });
  ipc.handle(CHANNELS.takeRequest, ({ senderFrame }) =>
    isOwnPage(senderFrame?.url) ? services.takeRequest() : undefined,
  );
}
