import type { HostId } from '../../shared/bridge.js';
import type { Api } from '../../shared/contract.js';
import { type Fleet, type FleetEvent, reduceFleet } from '../../shared/fleet.js';
import { connect } from './connect.js';
import { Drafts } from './drafts.js';
import { Subscription } from './subscription.js';

/** All that this client holds of one host. */
export interface Host {
  id: HostId;
  api: Api;
  fleet: Subscription<Fleet, FleetEvent>;
  drafts: Drafts;
}

const hosts = new Map<HostId, Host>();

function attach(id: HostId): Host {
  const api = connect(id);
  const fleet = new Subscription(reduceFleet);
  const drafts = new Drafts((draft) => api.fleet.saveDraft(draft));
  void fleet.follow(async () => {
    const updates = await api.fleet.watch();
    void drafts.flush();
    return updates;
  });
  fleet.store.subscribe(({ state }) => state && drafts.yieldTo(state.drafts));
  return { id, api, fleet, drafts };
}

/** Attaches on first use and stays attached. */
export function hostOf(id: HostId): Host {
  const host = hosts.get(id) ?? attach(id);
  hosts.set(id, host);
  return host;
}
