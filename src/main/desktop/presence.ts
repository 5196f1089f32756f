import { setTimeout as sleep } from 'node:timers/promises';
import { app, BrowserWindow, Notification, powerSaveBlocker } from 'electron';
import { type Agent, isBusy } from '../../shared/agent.js';
import { isUnderWay, openAgents, tallyOf } from '../../shared/attention.js';
import type { DesktopRequest } from '../../shared/bridge.js';
import { type Fleet, reduceFleet } from '../../shared/fleet.js';
import { Notifier, type Signals } from '../../shared/notifier.js';
import { applyUpdate } from '../../shared/update.js';
import type { Client } from '../client/index.js';
import { markIcon } from './icon.js';
import { createTray } from './tray.js';

type Show = (request?: DesktopRequest) => void;

const RETRY_MS = 2000;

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
  readonly #client: Client;
  readonly #notifier: Notifier;
  readonly #showInTray: ReturnType<typeof createTray>;
  #agents: Agent[] | undefined;
  #sleepBlocker: number | undefined;
  #isWatching = false;

  constructor(client: Client, show: Show) {
    this.#client = client;
    this.#notifier = new Notifier(signalsOf(show));
    this.#showInTray = createTray(show);
    this.#showInTray(tallyOf([]));
    app.on('browser-window-focus', () => this.#update());
    app.on('browser-window-blur', () => this.#update());
    app.on('window-all-closed', () => this.#update());
    app.on('will-quit', () => (this.#isWatching = false));
  }

  /** How many agents a quit would cut short. */
  get busyCount(): number {
    return this.#agents?.filter(({ status }) => isBusy(status)).length ?? 0;
  }

  /** Follows the local fleet from now on, through changes of host. */
  async watch(): Promise<void> {
    if (this.#isWatching) return;
    this.#isWatching = true;
    while (this.#isWatching) {
      // The page reports a host that cannot be reached.
      await this.#follow().catch(() => {});
      this.#agents &&= [];
      this.#update();
      await sleep(RETRY_MS);
    }
  }

  async #follow() {
    const api = await this.#client.api();
    let fleet: Fleet | undefined;
    for await (const update of await api.fleet.watch()) {
      fleet = applyUpdate(fleet, update, reduceFleet);
      this.#agents = openAgents(fleet);
      this.#update();
    }
  }

  #update() {
    const agents = this.#agents;
    if (!agents || !this.#isWatching) return;
    this.#showInTray(tallyOf(agents));
    this.#notifier.update(agents, BrowserWindow.getFocusedWindow() !== null);
    // One that is queued or waits for the user loses nothing by sleep.
    if (agents.some(isUnderWay)) {
      this.#sleepBlocker ??= powerSaveBlocker.start('prevent-app-suspension');
    } else if (this.#sleepBlocker !== undefined) {
      powerSaveBlocker.stop(this.#sleepBlocker);
      this.#sleepBlocker = undefined;
    }
  }
}
