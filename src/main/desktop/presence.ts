import { app, BrowserWindow, Notification, powerSaveBlocker } from 'electron';
import { isBusy } from '../../shared/agent.js';
import { isUnderWay, tallyOf } from '../../shared/attention.js';
import type { DesktopRequest } from '../../shared/bridge.js';
import { Notifier, type Signals } from '../../shared/notifier.js';
import type { Client } from '../client/index.js';
import { Fleets } from './fleets.js';
import { markIcon } from './icon.js';
import { createTray } from './tray.js';

type Show = (request?: DesktopRequest) => void;

const signalsOf = (show: Show): Signals => ({
  notify({ id, projectId, title }, body) {
    const notification = new Notification({ title, body });
    notification.on('click', () => show({ type: 'agent', id, projectId })).show();
    return notification;
  },
  setBadge(count) {
    if (process.platform !== 'win32') return void app.setBadgeCount(count);
    const overlay = count > 0 ? markIcon('calling') : null;
    BrowserWindow.getAllWindows()[0]?.setOverlayIcon(overlay, `${count} in the inbox`);
  },
});

/** All that Weft shows of the fleet outside its window, which may be closed. */
export class Presence {
  readonly #fleets: Fleets;
  readonly #notifier: Notifier;
  readonly #showInTray: ReturnType<typeof createTray>;
  #sleepBlocker: number | undefined;
  #hasFleet = false;

  constructor(client: Client, show: Show) {
    this.#fleets = new Fleets(client, () => {
      this.#hasFleet = true;
      this.#update();
    });
    this.#notifier = new Notifier(signalsOf(show));
    this.#showInTray = createTray(show);
    this.#showInTray(tallyOf([]));
    app.on('browser-window-focus', () => this.#update());
    app.on('browser-window-blur', () => this.#update());
    app.on('window-all-closed', () => this.#update());
    app.on('will-quit', () => {
      this.#hasFleet = false;
      this.#fleets.stop();
    });
  }

  /** How many agents a quit would cut short. */
  get busyCount(): number {
    return this.#fleets.local.filter(({ status }) => isBusy(status)).length;
  }

  /** Whether the tray has any work to count, here or on a remote host. */
  get seesWork(): boolean {
    return this.#fleets.all.some(({ status }) => isBusy(status));
  }

  watch(): void {
    this.#fleets.start();
  }

  #update() {
    if (!this.#hasFleet) return;
    const agents = this.#fleets.all;
    this.#showInTray(tallyOf(agents));
    this.#notifier.update(agents, BrowserWindow.getFocusedWindow() !== null);
    // One that is queued, waits for the user or runs elsewhere loses nothing by sleep.
    if (this.#fleets.local.some(isUnderWay)) {
      this.#sleepBlocker ??= powerSaveBlocker.start('prevent-app-suspension');
    } else if (this.#sleepBlocker !== undefined) {
      powerSaveBlocker.stop(this.#sleepBlocker);
      this.#sleepBlocker = undefined;
    }
  }
}
