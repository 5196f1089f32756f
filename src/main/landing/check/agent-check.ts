import { isDeepStrictEqual } from 'node:util';
import { isBusy } from '../../../shared/agent.js';
import {
  type CheckReport,
  type CheckState,
  hasPassed,
  holds,
  isUnderWay,
  type Receipt,
} from '../../../shared/check.js';
import { messageOf } from '../../../shared/errors.js';
import { type ManagedAgent, requireAtRest } from '../../fleet/agent.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { requireWorkspace } from '../../fleet/thread-settings.js';
import type { StateFile } from '../../store/store.js';
import { agentVariables } from '../../workspace/agent-variables.js';
import type { Tracker } from '../../workspace/checkpoints/tracker.js';
import type { Bases } from './bases.js';
import { watchEdits } from './edit-watch.js';
import { Fixes } from './fixes.js';
import { LiveOutput } from './live-output.js';
import { type CheckRecord, isUpToDate, NOT_CHECKED, recordSchema, verdictOf } from './record.js';
import { NO_CHECK, type Runner } from './runner.js';

const CUT_OFF = 'Weft quit before the check had ended.';
const NOT_SET_UP = 'The worktree is not set up, so a check would say little. Set it up first.';

interface Job {
  abort: AbortController;
  phase: 'looking' | 'waiting' | 'running' | 'base';
  done?: Promise<void>;
}

const withoutOutput = ({ output: _output, ...rest }: Receipt) => rest;

export interface Peers {
  fleet: OpenFleet;
  runner: Runner;
  bases: Bases;
}

/** One agent's receipt, and the runs and automatic fixes that lead to it. */
export class AgentCheck {
  readonly output: LiveOutput;
  readonly #agent: ManagedAgent;
  readonly #peers: Peers;
  readonly #file: StateFile<CheckRecord>;
  readonly #tracker: Tracker;
  readonly #fixes: Fixes;
  #record = NOT_CHECKED;
  #job: Job | undefined;
  #editWatch: AbortController | undefined;

  constructor(agent: ManagedAgent, peers: Peers) {
    this.#agent = agent;
    this.#peers = peers;
    this.#file = peers.fleet.store.file(`checks/${agent.id}`, recordSchema);
    this.#tracker = peers.fleet.review.trackerOf(agent.id);
    this.#fixes = new Fixes(agent);
    this.output = new LiveOutput(peers.fleet.pacer);
  }

  get isBusy(): boolean {
    return this.#job !== undefined;
  }

  async load(): Promise<void> {
    this.#record = (await this.#file.read()) ?? NOT_CHECKED;
    this.output.set(this.#record.receipt?.output ?? '');
    this.show();
  }

  /** Resolves once it has begun. */
  async start(again: boolean): Promise<void> {
    const { state } = this.#agent;
    if (!(await this.#peers.runner.commandOf(state.facts.projectId))) throw new Error(NO_CHECK);
    if (state.facts.closed) throw new Error('This agent is closed. Reopen it first.');
    requireAtRest(this.#agent);
    if (!isUnderWay(this.#job?.phase)) this.#begin((job) => this.#check(job, again));
  }

  /** Resolves once nothing of it runs in the agent's folder. The earlier receipt stays. */
  async cancel(): Promise<void> {
    const job = this.#job;
    if (!job) return;
    job.abort.abort();
    if (job.phase === 'base') this.#end(job);
    else await job.done;
  }

  /** Looks at the files first. */
  async read(waits: boolean): Promise<CheckReport> {
    if (waits) await this.#ended();
    if (this.#record.receipt && this.#tracker.hasFiles) await this.#tracker.refresh();
    return { check: this.#agent.state.facts.check, output: this.#record.receipt?.output ?? '' };
  }

  async askToFix(): Promise<void> {
    const { check, output } = await this.read(false);
    if (check?.status !== 'failed' || !check.receipt) {
      throw new Error('The check has not failed on the code as it is now. Run it again.');
    }
    await this.#fixes.ask({ ...check.receipt, output });
  }

  async beforeTurn(): Promise<void> {
    this.#fixes.beginTurn();
    await this.release();
    // Outside a repository, nothing tells whether the turn changes the code.
    if (this.#record.receipt?.tree === null) await this.#save(NOT_CHECKED);
    this.show();
  }

  afterTurn(): void {
    const { outcome, outbox, closed } = this.#agent.state.facts;
    const wasFixing = this.#fixes.endTurn();
    if (outcome !== 'done' || outbox.length > 0 || closed || !this.#present.command) return;
    if (!this.#tracker.hasFiles) return;
    if (!wasFixing && this.#project.settings.checkWhen !== 'turn') return;
    this.#begin(async (job) => {
      await this.#tracker.refresh();
      const hasWork = this.#record.receipt ?? this.#agent.state.facts.changes?.files;
      if (hasWork && !isUpToDate(this.#record, this.#present)) await this.#check(job, false);
    });
  }

  /** Keeps a receipt true to the files while the agent rests. */
  watch(): void {
    const { facts, view } = this.#agent.state;
    const { treeAfter } = this.#record;
    if (this.#editWatch || !treeAfter || !holds(facts.check)) return;
    if (facts.closed || isBusy(view.status) || !this.#tracker.hasFiles) return;
    this.#editWatch = new AbortController();
    void watchEdits(this.#tracker, treeAfter, this.#editWatch.signal);
  }

  release(): Promise<void> {
    this.#stopWatching();
    return this.cancel();
  }

  async close(): Promise<void> {
    const isCutOff = isUnderWay(this.#job?.phase);
    await this.release();
    if (isCutOff) await this.#save({ fault: CUT_OFF });
  }

  show(): void {
    const { state } = this.#agent;
    const check = this.#state();
    if (isDeepStrictEqual(check, state.facts.check)) return;
    state.show({ check });
    if (!holds(check)) this.#stopWatching();
  }

  #state(): CheckState | null {
    const { receipt, base, fault } = this.#record;
    const phase = this.#job?.phase;
    if (!receipt && !phase && fault === null) return null;
    return {
      ...(isUnderWay(phase)
        ? { status: phase, reason: null }
        : verdictOf(this.#record, this.#present)),
      receipt: receipt && withoutOutput(receipt),
      base: phase === 'base' ? 'running' : base,
      fixRounds: this.#fixes.rounds,
      isBusy: phase !== undefined,
    };
  }

  #begin(work: (job: Job) => Promise<void>) {
    this.#job?.abort.abort();
    const job: Job = (this.#job = { abort: new AbortController(), phase: 'looking' });
    this.show();
    job.done = work(job)
      .catch(async (error: unknown) => {
        if (!job.abort.signal.aborted) await this.#save({ fault: messageOf(error) });
      })
      .catch(this.#peers.fleet.summary.notify)
      .finally(() => this.#end(job));
  }

  /** A job may give way to another, as when two clients ask for a check at once. */
  async #ended() {
    while (this.#job) await this.#job.done;
  }

  #end(job: Job) {
    if (this.#job !== job) return;
    this.#job = undefined;
    this.output.set(this.#record.receipt?.output ?? '');
    this.show();
    if (!job.abort.signal.aborted) this.watch();
  }

  #enter(job: Job, phase: Job['phase']) {
    job.abort.signal.throwIfAborted();
    job.phase = phase;
    this.show();
  }

  async #check(job: Job, again: boolean) {
    const { fleet } = this.#peers;
    requireWorkspace(this.#agent.state.facts.workspace);
    const needsSetup = this.#project.confirmed?.commands.setup !== undefined;
    if (needsSetup && !(await fleet.setup.isReady(this.#agent))) throw new Error(NOT_SET_UP);
    let receipt = await this.#runOnce(job, again);
    // A formatter leaves nothing to change the second time, and an edit by hand gets checked.
    if (receipt.changedFiles.length > 0) receipt = await this.#runOnce(job, again);
    const treeNow = await this.#look();
    const treeAfter = receipt.changedFiles.length > 0 ? treeNow : receipt.tree;
    job.abort.signal.throwIfAborted();
    job.phase = 'looking';
    await this.#save({ ...NOT_CHECKED, receipt, treeAfter });
    if (hasPassed(receipt) || receipt.refused) return;
    await this.#tryBase(job, again);
    job.abort.signal.throwIfAborted();
    if (this.#state()?.status !== 'failed' || this.#record.base === 'failed') return;
    await this.#fixes.askWithin(this.#project.settings.autoFix, receipt);
  }

  async #runOnce(job: Job, again: boolean) {
    const { facts } = this.#agent.state;
    const tree = await this.#look();
    this.#enter(job, 'waiting');
    this.output.set('');
    return this.#peers.runner.run({
      projectId: facts.projectId,
      folder: this.#tracker.place.cwd,
      tree,
      again,
      variables: agentVariables(facts, this.#project),
      signal: job.abort.signal,
      onStart: () => this.#enter(job, 'running'),
      onOutput: (tail) => this.output.set(tail),
    });
  }

  async #tryBase(job: Job, again: boolean) {
    const { projectId, workspace } = this.#agent.state.facts;
    const { signal } = job.abort;
    if (!workspace.base) return;
    this.#enter(job, 'base');
    const trying = this.#peers.bases.passes(projectId, workspace.base.commit, again, signal);
    const verdict = await trying.then(
      (passes) => ({ base: passes ? 'passed' : 'failed' }) as const,
      (error: unknown) => ({ baseFault: `The base could not be tried. ${messageOf(error)}` }),
    );
    signal.throwIfAborted();
    await this.#save(verdict);
  }

  async #look() {
    return this.#tracker.hasFiles ? (await this.#tracker.refresh()).tree : null;
  }

  #save(changes: Partial<CheckRecord>) {
    this.#record = { ...this.#record, ...changes };
    this.show();
    return this.#file.write(this.#record);
  }

  #stopWatching() {
    this.#editWatch?.abort();
    this.#editWatch = undefined;
  }

  /** A closed agent's project may have been forgotten. */
  get #present() {
    const { projects, review } = this.#peers.fleet;
    const project = projects.list().find(({ id }) => id === this.#agent.state.facts.projectId);
    const tree = review.latest(this.#agent)?.tree ?? null;
    return { tree, command: project?.confirmed?.commands.check };
  }

  get #project() {
    return this.#peers.fleet.projects.get(this.#agent.state.facts.projectId);
  }
}
