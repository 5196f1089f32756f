import { type Agent, type StatusFacts, statusOf } from '../../shared/agent.js';
import type { StateFile } from '../store/store.js';
import type { AgentRecord } from './agent-record.js';
import type { Summary } from './summary.js';

/** What is true only while this host runs. */
type Live = Pick<StatusFacts, 'phase'> & Pick<Agent, 'asks' | 'notice' | 'silentSince'>;

type Facts = AgentRecord & Live;

export const AT_REST: Live = { phase: 'resting', asks: [], notice: null, silentSince: null };

function viewOf(facts: Facts): Agent {
  const { id, title, projectId, position, closed, model, effort, access, workspace } = facts;
  const { phase, asks, outbox, outcome, since, activity, problem, notice } = facts;
  return {
    id,
    title,
    projectId,
    position,
    closed,
    model,
    effort,
    access,
    cwd: workspace.cwd,
    branch: workspace.branch,
    status: statusOf({ phase, asks: asks.length, queued: outbox.length, outcome }),
    since,
    activity,
    problem,
    notice,
    silentSince: facts.silentSince,
    asks,
    outbox,
    contextPercent: facts.contextPercent,
  };
}

/** Everything known of one agent. Clients see each change, and the disk those that are saved. */
export class AgentState {
  readonly #file: StateFile<AgentRecord>;
  readonly #summary: Summary;
  #facts: Facts;
  #view: Agent;
  #nextWrite: Promise<void> | undefined;

  constructor(record: AgentRecord, file: StateFile<AgentRecord>, summary: Summary) {
    this.#file = file;
    this.#summary = summary;
    this.#facts = { ...record, ...AT_REST };
    this.#view = viewOf(this.#facts);
    summary.publish({ type: 'agent-added', agent: this.#view });
  }

  get facts(): Readonly<Facts> {
    return this.#facts;
  }

  get view(): Agent {
    return this.#view;
  }

  /** Tells clients of the fields that changed. The disk gets them with the next save. */
  show(changes: Partial<Facts>, options?: { paced: boolean }): void {
    const before = this.#view;
    this.#facts = { ...this.#facts, ...changes };
    this.#view = viewOf(this.#facts);
    const changed = Object.entries(this.#view).filter(
      ([key, value]) => before[key as keyof Agent] !== value,
    );
    if (changed.length === 0) return;
    const event = { id: before.id, changes: Object.fromEntries(changed) };
    this.#summary.publish({ type: 'agent-changed', ...event }, options);
  }

  /** Resolves once the changes are on disk. Saves made in one tick share a write. */
  save(changes: Partial<Facts> = {}): Promise<void> {
    this.show(changes);
    return (this.#nextWrite ??= Promise.resolve().then(() => {
      this.#nextWrite = undefined;
      const { phase: _p, asks: _a, notice: _n, silentSince: _s, ...record } = this.#facts;
      return this.#file.write(record);
    }));
  }

  /** For a change that nobody waits on: a failure to save it becomes a notice. */
  saveSoon(changes: Partial<Facts>): void {
    this.save(changes).catch(this.#summary.notify);
  }
}
