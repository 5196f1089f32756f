import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, session } from 'electron';
import type { DesktopRequest } from '../../shared/bridge.js';
import { messageOf } from '../../shared/errors.js';
import { Client, dataFolder, type Destination, destinationIn } from '../client/index.js';
import type { PageServices } from './bridge.js';
import { denyPermissions } from './confinement.js';
import { setMenu } from './menu.js';
import { registerPageScheme, servePage } from './page.js';
import { Presence } from './presence.js';
import { guardQuitting } from './quitting.js';
import { showWindow } from './window.js';

const APP_ID = 'app.weft.desktop';
const DESKTOP_ENTRY = 'weft-desktop.desktop';

function exitWith(error: unknown) {
  console.error(messageOf(error));
  app.exit(1);
}

/** Sets up all that needs a ready app, and returns the way to bring up the window. */
function start(client: Client): (destination: Destination) => void {
  /** Kept until the page takes it, since the page may still have to load. */
  const requests: DesktopRequest[] = [];
  function show(request?: DesktopRequest) {
    if (request) requests[0] = request;
    return showWindow(services, { host: 'local' });
  }
  const presence = new Presence(client, show);
  const services: PageServices = {
    connect(host) {
      // The demo alone must not wake the user's own fleet.
      if (host === 'local') presence.watch();
      return client.connect(host);
    },
    setMenu: (sections) => setMenu(sections, (label) => show({ type: 'action', label })),
    takeRequest: () => requests.pop(),
  };

  guardQuitting(client, presence, show);
  // By then the window is gone, and has sent the last of its drafts.
  app.on('will-quit', (event) => {
    event.preventDefault();
    client.close().then(() => app.exit(), exitWith);
  });
  app.on('activate', () => show());
  denyPermissions(session.defaultSession);
  servePage();
  return (destination) => showWindow(services, destination);
}

async function main() {
  const home = dataFolder();
  const destination = destinationIn(process.argv.slice(1));

  // The single-instance lock lives here too, so each data folder gets a window of its own.
  const userData = join(home, 'desktop');
  mkdirSync(userData, { recursive: true, mode: 0o700 });
  app.setPath('userData', userData);
  if (!app.requestSingleInstanceLock(destination)) return app.exit();

  // Windows shows notifications only under the id of the installer's shortcut.
  if (process.platform === 'win32')
    app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath);
  // Linux ties the icon and the badge to the installer's desktop entry.
  if (process.platform === 'linux' && app.isPackaged) app.setDesktopName(DESKTOP_ENTRY);
  registerPageScheme();
  const started = app.whenReady().then(() => start(new Client(home)));
  const open = async (next: Destination) => (await started)(next);
  app.on('second-instance', (_event, _argv, _cwd, next) => void open(next as Destination));
  await open(destination);
}

main().catch(exitWith);
