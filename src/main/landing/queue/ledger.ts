import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { LandingState, LandingStep } from '../../../shared/landing.js';
import { landedSchema, setAsideSchema } from '../../../shared/outcome-schemas.js';
import type { ManagedAgent } from '../../fleet/agent.js';
import type { StateFile, Store } from '../../store/store.js';

const entrySchema = landedSchema.extend({
  /** Where the branch was before. */
  parent: z.string(),
  message: z.string(),
  /** The agent's `start` before and after. */
  start: z.object({ from: z.string(), to: z.string() }),
  /** Nothing is known to have come after it on the branch. */
  isTip: z.boolean(),
});
export type Entry = z.infer<typeof entrySchema>;

const recordSchema = z.object({
  /** What the user gave for work that has not landed yet. */
  message: z.string().nullable(),
  /** Written on joining the queue, so that a crash leaves it set. */
  isQueued: z.boolean(),
  /** Written before the branch is touched, and cleared once the agent has followed. */
  moving: z.object({ entry: entrySchema, isUndo: z.boolean() }).nullable(),
  setAside: setAsideSchema.extend({ tree: z.string().nullable(), output: z.string() }).nullable(),
  /** Latest last. */
  landed: z.array(entrySchema),
});
type LedgerRecord = z.infer<typeof recordSchema>;

const NOTHING: LedgerRecord = {
  message: null,
  isQueued: false,
  moving: null,
  setAside: null,
  landed: [],
};

/** The landings as they stand once `branch` is at `commit`. */
export const withTip = (landed: Entry[], branch: string, commit: string): Entry[] =>
  landed.map((each) =>
    each.branch === branch ? { ...each, isTip: each.commit === commit } : each,
  );

/** What is stored of one agent's landings, and what its tile shows of them. */
export class Ledger {
  readonly #agent: ManagedAgent;
  readonly #file: StateFile<LedgerRecord>;
  #record = NOTHING;
  #progress: { step: LandingStep; branch: string } | null = null;

  constructor(agent: ManagedAgent, store: Store) {
    this.#agent = agent;
    this.#file = store.file(`landings/${agent.id}`, recordSchema);
  }

  get record(): Readonly<LedgerRecord> {
    return this.#record;
  }

  async load(): Promise<void> {
    this.#record = (await this.#file.read()) ?? NOTHING;
    this.#show();
  }

  save(changes: Partial<LedgerRecord>): Promise<void> {
    this.#record = { ...this.#record, ...changes };
    this.#show();
    return this.#file.write(this.#record);
  }

  showProgress(progress: { step: LandingStep; branch: string } | null): void {
    this.#progress = progress;
    this.#show();
  }

  /** Takes note of where a branch of the project is now. */
  async noteTip(branch: string, commit: string): Promise<void> {
    const { landed } = this.#record;
    const noted = withTip(landed, branch, commit);
    if (!isDeepStrictEqual(noted, landed)) await this.save({ landed: noted });
  }

  #show() {
    this.#agent.state.show({ landing: this.#state() });
  }

  #state(): LandingState | null {
    if (this.#progress) return { status: 'landing', ...this.#progress };
    const { setAside, landed } = this.#record;
    if (setAside) {
      const { cause, reason, files, output } = setAside;
      return { status: 'set-aside', cause, reason, files, hasOutput: output !== '' };
    }
    const last = landed.at(-1);
    if (!last) return null;
    const { branch, commit, check, isTip } = last;
    return { status: 'landed', branch, commit, check, canUndo: isTip };
  }
}
