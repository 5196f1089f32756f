import { setTimeout as sleep } from 'node:timers/promises';
import type { Agent } from '../../shared/agent.js';
import { openAgents } from '../../shared/attention.js';
import type { HostId } from '../../shared/bridge.js';
import { type Fleet, reduceFleet } from '../../shared/fleet.js';
import { markedWith, type Remote } from '../../shared/remote.js';
import { applyUpdate } from '../../shared/update.js';
import { apiOver, type Client } from '../client/index.js';

const RETRY_MS = 2000;

const fromRemote = async (updates: AsyncIterable<unknown>) =>
  (await import('../../shared/fleet-schema.js')).validated(updates);

/** Follows the open agents of the local host and its remote ones, through every lost link. */
export class Fleets {
  readonly #client: Client;
  readonly #onChange: () => void;
  /** Every host that is followed. One that is out of reach has no agents to count. */
  readonly #agents = new Map<HostId, Agent[]>();

  constructor(client: Client, onChange: () => void) {
    this.#client = client;
    this.#onChange = onChange;
  }

  get local(): Agent[] {
    return this.#agents.get('local') ?? [];
  }

  get all(): Agent[] {
    return [...this.#agents.values()].flat();
  }

  start(): void {
    void this.#watch('local', (fleet) => {
      this.#keepTo(fleet.remotes);
      return openAgents(fleet);
    });
  }

  stop(): void {
    this.#agents.clear();
  }

  #keepTo(remotes: Remote[]) {
    for (const id of this.#agents.keys()) {
      if (id !== 'local' && !remotes.some((remote) => remote.id === id)) this.#agents.delete(id);
    }
    for (const { id, name } of remotes) {
      void this.#watch(id, (fleet) => openAgents(fleet).map((agent) => markedWith(name, agent)));
    }
  }

  async #watch(id: HostId, read: (fleet: Fleet) => Agent[]) {
    if (this.#agents.has(id)) return;
    this.#agents.set(id, []);
    while (this.#agents.has(id)) {
      // The page reports a host that cannot be reached.
      await this.#follow(id, read).catch(() => {});
      if (this.#agents.get(id)?.length) this.#show(id, []);
      await sleep(RETRY_MS);
    }
  }

  async #follow(id: HostId, read: (fleet: Fleet) => Agent[]) {
    const link = await this.#client.connect(id);
    try {
      let fleet: Fleet | undefined;
      const updates = await apiOver(link).fleet.watch();
      for await (const update of id === 'local' ? updates : await fromRemote(updates)) {
        if (!this.#agents.has(id)) return;
        fleet = applyUpdate(fleet, update, reduceFleet);
        this.#show(id, read(fleet));
      }
    } finally {
      link.close();
    }
  }

  #show(id: HostId, agents: Agent[]) {
    this.#agents.set(id, agents);
    this.#onChange();
  }
}
