import { isSetAside } from '../workspace/set-aside.js';
import { type AgentRecord, agentRecordSchema } from './agent-record.js';
import { viewAtRest } from './agent-state.js';
import { agentFile, ManagedAgent, REMOVED } from './agent.js';
import { Alarm } from './alarm.js';
import type { Services } from './services.js';

/**
 * Holds every agent. Removed ones pile up over months, so one that nobody asks about is shelved:
 * only its record stays in memory, and a start reads no other file of it.
 */
export class Roster {
  readonly #services: Services;
  readonly #loaded = new Map<string, ManagedAgent>();
  readonly #shelved = new Map<string, AgentRecord>();
  readonly #recalls = new Map<string, Promise<unknown>>();
  /** The removed agents that have been unused since the last sweep. */
  #unused = new Set<string>();
  readonly #sweep: Alarm;

  constructor(services: Services) {
    this.#services = services;
    this.#sweep = new Alarm(services.timings.parkMs, () => this.#shelveUnused());
  }

  /** Leaves out the shelved. */
  get agents(): ManagedAgent[] {
    return [...this.#loaded.values()];
  }

  get records(): AgentRecord[] {
    return [...this.#shelved.values(), ...this.agents.map(({ state }) => state.facts)];
  }

  get(id: string): ManagedAgent {
    const agent = this.#loaded.get(id);
    if (agent) return agent;
    throw new Error(this.#shelved.has(id) ? REMOVED : `No agent has the id “${id}”.`);
  }

  async load(ids: string[]): Promise<void> {
    const stored = await Promise.all(ids.map((id) => agentFile(this.#services, id).read()));
    const loading = stored.flatMap((record) => {
      if (!record) return [];
      // A removal that was cut short has to be finished.
      if (!record.removed || isSetAside(record.workspace.cwd)) return this.adopt(record);
      this.#services.summary.publish({ type: 'agent-added', agent: viewAtRest(record) });
      this.#shelve(record);
      return [];
    });
    await Promise.all(loading);
  }

  async adopt(record: AgentRecord): Promise<ManagedAgent> {
    const agent = new ManagedAgent(record, this.#services);
    this.#loaded.set(record.id, agent);
    // In order, since a feature may read what an earlier one has loaded.
    for (const feature of this.#services.features) await feature.adopt?.(agent);
    const watch = () => agent.state.facts.removed && this.#sweep.start();
    agent.state.on('change', watch);
    watch();
    return agent;
  }

  /** Makes a shelved agent whole again, for a while. Does nothing with any other id. */
  async recall(id: string): Promise<void> {
    const record = this.#shelved.get(id);
    this.#unused.delete(id);
    if (record) {
      this.#shelved.delete(id);
      const recall = this.adopt(record)
        .catch((error: unknown) => {
          // Half loaded, it would save what it lacks as empty.
          this.#shelve(record);
          throw error;
        })
        .finally(() => this.#recalls.delete(id));
      this.#recalls.set(id, recall);
    }
    await this.#recalls.get(id);
  }

  #shelveUnused() {
    const removed = this.agents.filter(({ state }) => state.facts.removed);
    const unused = removed.filter(({ id, isInUse }) => !isInUse && !this.#recalls.has(id));
    const due = unused.filter(({ id }) => this.#unused.has(id));
    for (const { state } of due) this.#shelve(agentRecordSchema.parse(state.facts));
    this.#unused = new Set(unused.map(({ id }) => id).filter((id) => this.#loaded.has(id)));
    if (due.length < removed.length) this.#sweep.start();
  }

  #shelve(record: AgentRecord) {
    this.#loaded.delete(record.id);
    this.#shelved.set(record.id, record);
    this.#services.store.letGo(record.id);
  }
}
