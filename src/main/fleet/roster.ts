import pLimit from 'p-limit';
import { z } from 'zod';
import { LISTED_REMOVED_AGENTS } from '../../shared/limits.js';
import type { StateFile } from '../store/store.js';
import { isSetAside } from '../workspace/set-aside.js';
import { type AgentRecord, agentRecordSchema, isAgentId } from './agent-record.js';
import { viewAtRest } from './agent-state.js';
import { agentFile, ManagedAgent, REMOVED } from './agent.js';
import { Alarm } from './alarm.js';
import type { Services } from './services.js';

const archiveSchema = z.array(agentRecordSchema);

/**
 * Holds every agent. Removed ones pile up over months, so one that nobody asks about is shelved:
 * only its record stays in memory, and a start reads no other file of it. The older of those then
 * leave memory and the fleet for an archive, where a record counts unless `agents/` has one too.
 */
export class Roster {
  readonly #services: Services;
  readonly #loaded = new Map<string, ManagedAgent>();
  /** Oldest first. */
  readonly #shelved = new Map<string, AgentRecord>();
  readonly #archive: StateFile<AgentRecord[]>;
  /** Whatever moves a record into the archive or out of it goes through this. */
  readonly #inOrder = pLimit(1);
  readonly #recalls = new Map<string, Promise<unknown>>();
  /** The removed agents that have been unused since the last sweep. */
  #unused = new Set<string>();
  readonly #sweep: Alarm;

  constructor(services: Services) {
    this.#services = services;
    this.#archive = services.store.file('older-agents', archiveSchema);
    this.#sweep = new Alarm(services.timings.parkMs, () => this.#shelveUnused());
  }

  /** Leaves out the shelved. */
  get agents(): ManagedAgent[] {
    return [...this.#loaded.values()];
  }

  records(): Promise<AgentRecord[]> {
    return this.#inOrder(async () => [
      ...(await this.older()),
      ...this.#shelved.values(),
      ...this.agents.map(({ state }) => state.facts),
    ]);
  }

  /** The removed agents that the fleet leaves out. */
  async older(): Promise<AgentRecord[]> {
    return ((await this.#archive.read()) ?? []).filter(({ id }) => !this.#holds(id));
  }

  get(id: string): ManagedAgent {
    const agent = this.#loaded.get(id);
    if (agent) return agent;
    throw new Error(this.#shelved.has(id) ? REMOVED : `No agent has the id “${id}”.`);
  }

  /** Gives every record. */
  async load(ids: string[]): Promise<AgentRecord[]> {
    const stored = await Promise.all(ids.map((id) => agentFile(this.#services, id).read()));
    const records = stored.filter((record) => record !== undefined);
    const loading = records
      .toSorted((a, b) => a.since - b.since)
      .flatMap((record) => {
        // A removal that was cut short has to be finished.
        if (!record.removed || isSetAside(record.workspace.cwd)) return this.#show(record);
        this.#list(record);
        return [];
      });
    const [older] = await Promise.all([this.older(), ...loading]);
    this.#services.summary.change({ olderRemoved: older.length });
    await this.#archiveSoon();
    return [...older, ...records];
  }

  /** The caller announces it. */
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

  /** Makes a removed agent whole again, for a while. Does nothing with any other id. */
  async recall(id: string): Promise<void> {
    if (isAgentId(id) && !this.#holds(id)) await this.#inOrder(() => this.#takeFromArchive(id));
    const record = this.#shelved.get(id);
    this.#unused.delete(id);
    if (record) {
      this.#shelved.delete(id);
      const recall = this.#show(record)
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

  /** Waits for a move to the archive that is under way. */
  close(): Promise<void> {
    this.#sweep.cancel();
    return this.#inOrder(() => {});
  }

  #holds(id: string) {
    return this.#loaded.has(id) || this.#shelved.has(id);
  }

  async #show(record: AgentRecord) {
    (await this.adopt(record)).state.announce();
  }

  #list(record: AgentRecord) {
    this.#services.summary.publish({ type: 'agent-added', agent: viewAtRest(record) });
    this.#shelve(record);
  }

  #shelveUnused() {
    const removed = this.agents.filter(({ state }) => state.facts.removed);
    const unused = removed.filter(({ id, isInUse }) => !isInUse && !this.#recalls.has(id));
    const due = unused.filter(({ id }) => this.#unused.has(id));
    for (const { state } of due) this.#shelve(agentRecordSchema.parse(state.facts));
    this.#unused = new Set(unused.map(({ id }) => id).filter((id) => this.#loaded.has(id)));
    if (due.length < removed.length) this.#sweep.start();
    void this.#archiveSoon();
  }

  #archiveSoon() {
    return this.#inOrder(() => this.#archiveOldest()).catch(this.#services.summary.notify);
  }

  #shelve(record: AgentRecord) {
    this.#loaded.delete(record.id);
    this.#shelved.set(record.id, record);
    this.#services.store.letGo(record.id);
  }

  /** Waits until there are many to move, since the archive is written whole. */
  async #archiveOldest() {
    if (this.#shelved.size < 2 * LISTED_REMOVED_AGENTS) return;
    const oldest = new Map([...this.#shelved].slice(0, -LISTED_REMOVED_AGENTS));
    const others = (await this.#archive.read())?.filter(({ id }) => !oldest.has(id)) ?? [];
    await this.#archive.write([...others, ...oldest.values()]);
    for (const [id, record] of oldest) {
      // It has been recalled in the meantime.
      if (this.#shelved.get(id) !== record) continue;
      this.#shelved.delete(id);
      await agentFile(this.#services, id)
        .remove()
        .catch((error: unknown) => {
          this.#shelve(record);
          throw error;
        });
      this.#services.store.letGo(id);
      this.#services.summary.publish({ type: 'agent-archived', id });
    }
  }

  async #takeFromArchive(id: string) {
    const older = await this.older();
    const record = older.find((each) => each.id === id);
    if (!record) return;
    this.#list(record);
    this.#services.summary.change({ olderRemoved: older.length - 1 });
  }
}
