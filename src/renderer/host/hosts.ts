import { createStore } from 'zustand';
import type { HostId } from '../../shared/bridge.js';
import type { Api } from '../../shared/contract.js';
import { type Fleet, type FleetEvent, reduceFleet } from '../../shared/fleet.js';
import type { Remote } from '../../shared/remote.js';
import { Connection } from './connection.js';
import { Drafts } from './drafts.js';
import { Subscription } from './subscription.js';

/** All that this client holds of one host. */
export interface Host {
  id: HostId;
  /** Null for a host on this machine. */
  remoteName: string | null;
  api: Api;
  fleet: Subscription<Fleet, FleetEvent>;
  drafts: Drafts;
  held: Connection['held'];
}

const attached = new Map<HostId, { host: Host; detach: AbortController }>();

/** Changes whenever any host's fleet does. */
export const anyFleet = createStore(() => ({}));

/** A remote host can be away for days, so what it has not saved yet is kept here meanwhile. */
function stashedDrafts(id: HostId, api: Api) {
  const name = `unsaved drafts of ${id}`;
  const stashed = JSON.parse(localStorage.getItem(name) ?? '[]') as [string, string][];
  const drafts = new Drafts(api.fleet.saveDraft, (unsaved) =>
    localStorage.setItem(name, JSON.stringify(unsaved)),
  );
  for (const [key, text] of stashed) drafts.type(key, text);
  return drafts;
}

/** Only a lost connection fails these, and the next one asks again. */
function lookAround(api: Api) {
  void Promise.allSettled([api.account.check(), api.projects.refresh()]);
}

/** Much of the page reads every host's fleet at once, so one that is malformed would fail it all. */
async function watchRemote(api: Api) {
  const { validated } = await import('../../shared/fleet-schema.js');
  return validated(await api.fleet.watch());
}

function attach(id: HostId, remoteName: string | null): Host {
  const connection = new Connection(id, remoteName);
  const { api, held } = connection;
  const fleet = new Subscription(reduceFleet);
  const drafts = remoteName === null ? new Drafts(api.fleet.saveDraft) : stashedDrafts(id, api);
  const host = { id, remoteName, api, fleet, drafts, held };
  const detach = new AbortController();
  attached.set(id, { host, detach });
  void fleet.follow(async () => {
    const updates = await (remoteName === null ? api.fleet.watch() : watchRemote(api));
    connection.markUp();
    void drafts.flush();
    if (fleet.store.getState().state) lookAround(api);
    return updates;
  }, detach.signal);
  fleet.store.subscribe(({ state }, before) => {
    if (state) drafts.yieldTo(state.drafts);
    // Starting Codex and git takes the cores that the first paint needs.
    if (state && !before.state) setTimeout(() => lookAround(api));
    // Only this machine's own list counts. That of a remote host is none of our business.
    if (id === 'local' && state && state.remotes !== before.state?.remotes) follow(state.remotes);
    anyFleet.setState({});
  });
  return host;
}

function follow(remotes: Remote[]) {
  for (const [id, { host, detach }] of attached) {
    if (host.remoteName === null || remotes.some((remote) => remote.id === id)) continue;
    detach.abort();
    attached.delete(id);
  }
  for (const { id, name } of remotes) if (!attached.has(id)) attach(id, name);
}

/** Attaches on first use and stays attached. The local host brings the remote ones with it. */
export const ownHost = (id: 'local' | 'demo'): Host => attached.get(id)?.host ?? attach(id, null);

/** In the order of Settings, whether they have answered or not. */
export const remoteHosts = (): Host[] =>
  [...attached.values()].map(({ host }) => host).filter(({ remoteName }) => remoteName !== null);

export const isLoaded = ({ fleet }: Host): boolean => fleet.store.getState().state !== undefined;

export const isLinked = (host: Host): boolean =>
  isLoaded(host) && host.fleet.store.getState().fault === null;
