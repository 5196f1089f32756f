import { app, type BaseWindow, dialog, type Event, powerMonitor } from 'electron';
import { type Client, onQuitSignal } from '../client/index.js';
import type { Presence } from './presence.js';

/** On macOS, a box with no window would hold up this process, and every agent with it. */
async function agreesToQuit(window: BaseWindow, busyCount: number) {
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message: `Quit and interrupt ${busyCount === 1 ? 'an agent' : `${busyCount} agents`} at work?`,
    detail:
      'Their files and prompts are kept, and you can continue them later. To let them go on, close the window instead.',
    buttons: ['Quit', 'Cancel'],
    defaultId: 1,
    cancelId: 1,
  });
  return response === 0;
}

/** Work outlives the window, and only a signal, a shutdown or the user's own yes cuts it short. */
export function guardQuitting(client: Client, presence: Presence, show: () => BaseWindow): void {
  let state: 'running' | 'asking' | 'quitting' = 'running';
  function quitNow() {
    state = 'quitting';
    app.quit();
  }
  async function ask() {
    state = 'asking';
    if (await agreesToQuit(show(), presence.busyCount)) quitNow();
    else state = 'running';
  }

  app.on('before-quit', (event) => {
    // Another host's agents go on without this process.
    if (state === 'quitting' || !client.isHosting || presence.busyCount === 0) return;
    event.preventDefault();
    if (state === 'running') void ask();
  });
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin' && !presence.seesWork) app.quit();
  });
  powerMonitor.on('shutdown', (event?: Event) => {
    // Asks the system to wait for the last saves.
    event?.preventDefault();
    quitNow();
  });
  // Windows tells only windows of a shutdown.
  app.on('browser-window-created', (_event, window) => window.on('session-end', quitNow));
  onQuitSignal(quitNow);
}
