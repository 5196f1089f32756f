import { EventEmitter } from 'node:events';
import {
  type Agent,
  type Facets,
  NO_FACETS,
  type StatusFacts,
  statusOf,
} from '../../shared/agent.js';
import type { StateFile } from '../store/store.js';
import { type AgentRecord, agentRecordSchema } from './agent-record.js';
import type { Urgency } from './feed.js';
import type { Summary } from './summary.js';

/** What is true only while this host runs. */
type Live = Pick<StatusFacts, 'phase'> & Pick<Agent, 'asks' | 'notice' | 'silentSince'>;

type Facts = AgentRecord & Live & Facets;

export const AT_REST: Live = { phase: 'resting', asks: [], notice: null, silentSince: null };

const factsAtRest = (record: AgentRecord): Facts => ({ ...record, ...AT_REST, ...NO_FACETS });

function viewOf(facts: Facts): Agent {
  const { hasHistory: _h, isCutOff: _c, isHistoryBehind: _b, inTurn: _i, ...known } = facts;
  const { workspace, phase, outcome, ...shown } = known;
  return {
    ...shown,
    cwd: workspace.cwd,
    branch: workspace.branch,
    baseBranch: workspace.base?.branch ?? null,
    status: statusOf({ phase, asks: facts.asks.length, queued: facts.outbox.length, outcome }),
  };
}

export const viewAtRest = (record: AgentRecord): Agent => viewOf(factsAtRest(record));

/** Everything known of one agent. Clients see each change, and the disk those that are saved. */
export class AgentState extends EventEmitter<{ change: []; saved: [] }> {
  readonly #file: StateFile<AgentRecord>;
  readonly #summary: Summary;
  #facts: Facts;
  #view: Agent;
  #isAnnounced = false;
  #nextWrite: Promise<void> | undefined;

  constructor(record: AgentRecord, file: StateFile<AgentRecord>, summary: Summary) {
    super();
    this.#file = file;
    this.#summary = summary;
    this.#facts = factsAtRest(record);
    this.#view = viewOf(this.#facts);
  }

  get facts(): Readonly<Facts> {
    return this.#facts;
  }

  get view(): Agent {
    return this.#view;
  }

  /** Clients hear nothing of the agent until this, and then get it in one piece. */
  announce(): void {
    this.#isAnnounced = true;
    this.#summary.publish({ type: 'agent-added', agent: this.#view });
  }

  /** Tells clients of the fields that changed. The disk gets them with the next save. */
  show(changes: Partial<Facts>, urgency?: Urgency): void {
    const before = this.#view;
    this.#facts = { ...this.#facts, ...changes };
    this.#view = viewOf(this.#facts);
    const changed = Object.entries(this.#view).filter(
      ([key, value]) => before[key as keyof Agent] !== value,
    );
    if (changed.length > 0 && this.#isAnnounced) {
      const event = { id: before.id, changes: Object.fromEntries(changed) };
      // A live session is at work a moment later, and the tile would flicker.
      const isPassing = ['queued', 'starting'].includes(this.#view.status);
      this.#summary.publish({ type: 'agent-changed', ...event }, isPassing ? 'quiet' : urgency);
    }
    this.emit('change');
  }

  /** Resolves once the changes are on disk. Saves made in one tick share a write. */
  save(changes: Partial<Facts> = {}): Promise<void> {
    this.show(changes);
    return (this.#nextWrite ??= Promise.resolve().then(async () => {
      this.#nextWrite = undefined;
      // Parsing leaves out whatever is not part of the record.
      await this.#file.write(agentRecordSchema.parse(this.#facts));
      this.emit('saved');
    }));
  }

  /** For a change that nobody waits on: a failure to save it becomes a notice. */
  saveSoon(changes: Partial<Facts>): void {
    this.save(changes).catch(this.#summary.notify);
  }
}
