import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, session } from 'electron';
import { messageOf } from '../../shared/errors.js';
import {
  Client,
  dataFolder,
  type Destination,
  destinationIn,
  onQuitSignal,
} from '../client/index.js';
import { denyPermissions } from './confinement.js';
import { registerPageScheme, servePage } from './page.js';
import { showWindow } from './window.js';

function quitInOrder(client: Client) {
  // By now the window is gone, and has sent the last of its drafts.
  app.on('will-quit', (event) => {
    event.preventDefault();
    client.close().then(() => app.exit(), exitWith);
  });
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin') app.quit();
  });
  onQuitSignal(() => app.quit());
}

function exitWith(error: unknown) {
  console.error(messageOf(error));
  app.exit(1);
}

async function main() {
  const home = dataFolder();
  const destination = destinationIn(process.argv.slice(1));

  // The single-instance lock lives here too, so each data folder gets a window of its own.
  const userData = join(home, 'desktop');
  mkdirSync(userData, { recursive: true, mode: 0o700 });
  app.setPath('userData', userData);
  if (!app.requestSingleInstanceLock(destination)) return app.exit();

  const client = new Client(home);
  const show = (next: Destination) => app.whenReady().then(() => showWindow(client, next));
  registerPageScheme();
  app.on('second-instance', (_event, _argv, _cwd, next) => void show(next as Destination));

  await app.whenReady();
  quitInOrder(client);
  denyPermissions(session.defaultSession);
  servePage();
  app.on('activate', () => void show({ host: 'local' }));
  await show(destination);
}

main().catch(exitWith);
