import { join } from 'node:path';
import { BrowserWindow, nativeTheme, type WebContents } from 'electron';
import { type Destination, packageRoot, pageQuery } from '../client/index.js';
import { type PageServices, serveBridge } from './bridge.js';
import { CHANNELS } from './channels.js';
import { confinePage } from './confinement.js';
import { PAGE_URL } from './page.js';

/** Keeps a page that crashes as it loads from reloading flat out. */
const MIN_RELOAD_GAP_MS = 2000;

/** The host holds the state, so a reload brings everything back. */
function reloadOnCrash(contents: WebContents) {
  let reloadAt = 0;
  contents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'clean-exit') return;
    reloadAt = Math.max(Date.now(), reloadAt + MIN_RELOAD_GAP_MS);
    setTimeout(() => contents.isDestroyed() || contents.reload(), reloadAt - Date.now());
  });
}

function createWindow(services: PageServices): BrowserWindow {
  const window = new BrowserWindow({
    name: 'wall',
    windowStatePersistence: true,
    title: 'Weft',
    width: 1440,
    height: 900,
    minWidth: 640,
    minHeight: 420,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#0e0f11' : '#f2f2f0',
    webPreferences: {
      preload: join(packageRoot(), 'out', 'preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
    },
  });
  confinePage(window.webContents);
  reloadOnCrash(window.webContents);
  serveBridge(window, services);
  return window;
}

function load(page: WebContents, destination: Destination) {
  page.loadURL(PAGE_URL + pageQuery(destination)).catch(console.error);
}

/** Brings the one window to the front, making it first if need be. */
export function showWindow(services: PageServices, destination: Destination) {
  const [window] = BrowserWindow.getAllWindows();
  if (!window) {
    const created = createWindow(services);
    load(created.webContents, destination);
    return created;
  }

  const { webContents } = window;
  const { host, folder } = destination;
  if (host === 'demo' || (folder && webContents.isLoading())) load(webContents, destination);
  else if (folder) webContents.send(CHANNELS.openFolder, folder);
  webContents.send(CHANNELS.hasRequest);
  if (window.isMinimized()) window.restore();
  // Unlike `focus`, this also brings back an app that is hidden on macOS.
  window.show();
  return window;
}
