import pLimit, { type LimitFunction } from 'p-limit';
import { messageOf } from '../../../shared/errors.js';
import type { LandingPreview, LandingStep } from '../../../shared/landing.js';
import type { Project } from '../../../shared/project.js';
import { type ManagedAgent, REMOVED, requireAtRest } from '../../fleet/agent.js';
import type { Feature } from '../../fleet/feature.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { PerAgent } from '../../fleet/per-agent.js';
import type { Checks } from '../check/checks.js';
import type { BaseBranch } from './base-branch.js';
import { type Job, type LandingRequest, makeCandidate, refuseMarkers } from './candidate.js';
import { handBackPrompt } from './hand-back.js';
import { type Draft, LandingWorktree } from './landing-worktree.js';
import { Ledger } from './ledger.js';
import { carryOut, catchUpWithUndo, forgetCommit, type Lander, recoverMove } from './moves.js';
import { Obstacle } from './obstacle.js';
import { previewLanding } from './preview.js';
import { isPushed, UndoOffer } from './undo-offer.js';
import { Work } from './work.js';

const MAX_TRIES = 4;
const CUT_SHORT = 'Weft quit before this could land. The branch is as it was.';

/** The landing queue: for each project, one agent's work at a time goes onto its base. */
export class Landings implements Feature {
  readonly #fleet: OpenFleet;
  readonly #checks: Checks;
  readonly #landers: PerAgent<Lander>;
  readonly #undoOffers: PerAgent<UndoOffer>;
  /** By project. */
  readonly #queues = new Map<string, LimitFunction>();
  /** By agent. `done` is set once its turn has come. */
  readonly #queued = new Map<string, { abort: AbortController; done?: Promise<void> }>();
  readonly #quit = new AbortController();

  constructor(fleet: OpenFleet, checks: Checks) {
    this.#fleet = fleet;
    this.#checks = checks;
    this.#landers = new PerAgent(fleet.agents, (agent) => ({
      work: new Work(fleet, agent),
      ledger: new Ledger(agent, fleet.store),
    }));
    this.#undoOffers = new PerAgent(
      fleet.agents,
      (agent) => new UndoOffer(this.#landers.of(agent)),
    );
    fleet.review.on('tree', (agent, tree) => {
      const known = this.#landers.of(agent).ledger.record.setAside?.tree;
      if (known && known !== tree) this.#forgetObstacle(agent);
    });
  }

  async preview(id: string): Promise<LandingPreview> {
    const { work, ledger } = this.#of(id);
    const preview = await previewLanding(this.#fleet, work);
    return { ...preview, message: ledger.record.message ?? preview.message };
  }

  async land(id: string, request: LandingRequest): Promise<void> {
    const lander = this.#of(id);
    const { work, ledger } = lander;
    const base = await work.base();
    const { tree } = await this.#fleet.review.checkpoint(work.agent);
    const { removed, changes } = work.agent.state.view;
    if (removed) throw new Error(REMOVED);
    requireAtRest(work.agent);
    if (this.#queued.has(id)) throw new Error('It is in the landing queue already.');
    if (tree !== request.tree) throw new Error('Its files have changed since. Look at them again.');
    if (changes?.files === 0) throw new Error('It has no changes to land.');

    const place: { abort: AbortController; done?: Promise<void> } = {
      abort: new AbortController(),
    };
    const signal = AbortSignal.any([place.abort.signal, this.#quit.signal]);
    const onStep = (step: LandingStep) => ledger.showProgress({ step, branch: base.name });
    const job = { ...request, work, base, signal, onStep };
    const { start } = work;
    this.#queued.set(id, place);
    if (work.agent.state.facts.unread) work.agent.state.saveSoon({ unread: false });
    onStep('waiting');
    const saved = ledger.save({ isQueued: true, message: request.message, setAside: null });
    this.#inTurn(work, () => {
      if (place.abort.signal.aborted) return undefined;
      return (place.done = this.#run(lander, job, start, saved));
    }).catch(this.#fleet.summary.notify);
    await saved;
  }

  /** Too late for a branch that is already moving, which then lands. */
  async cancel(id: string): Promise<void> {
    await this.#leaveQueue(this.#of(id));
    await this.#of(id).ledger.save({ setAside: null });
  }

  outputOf(id: string): string {
    return this.#of(id).ledger.record.setAside?.output ?? '';
  }

  async handBack(id: string): Promise<void> {
    const { work, ledger } = this.#of(id);
    const { setAside } = ledger.record;
    if (!setAside || setAside.cause === 'refused') {
      throw new Error('Nothing that the agent could put right stands in the way. Land it again.');
    }
    // At once, so that a second click is refused.
    const cleared = ledger.save({ setAside: null });
    try {
      await cleared;
      const base = await work.base();
      const merge = await work.bringIn(await base.tip());
      await work.agent.send(handBackPrompt(base.name, setAside, merge));
    } catch (error) {
      await ledger.save({ setAside });
      throw error;
    }
  }

  async undo(id: string): Promise<void> {
    const lander = this.#of(id);
    const { work, ledger } = lander;
    const entry = ledger.record.landed.at(-1);
    const commit = entry?.commit;
    if (!entry || !commit) throw new Error('There is no landing to undo.');
    if (work.agent.state.facts.removed) throw new Error(REMOVED);
    if (this.#queueOf(work.project.id).activeCount > 0) {
      throw new Error('A landing is under way in this project. Wait for it, or cancel it.');
    }
    const base = work.branch(entry.branch);
    const remedy = `\`git revert ${commit.slice(0, 7)}\` takes the work back out.`;
    await this.#inTurn(work, async () => {
      if (await isPushed(work, commit)) throw new Error(`The landing has been pushed. ${remedy}`);
      const isTip = (await base.tip()).commit === commit;
      const isUndone = isTip && (await carryOut(lander, { entry, isUndo: true }));
      await this.#noteTip(work, (await base.tip()).commit, base);
      if (!isUndone) throw new Error(`${base.name} has moved on since the landing. ${remedy}`);
      await Promise.all(this.#inProjectOf(work).map((other) => forgetCommit(other, commit)));
    });
  }

  /** For other ways to the base: what is to land, and how the agent follows once it has. */
  workOf(agent: ManagedAgent): Work {
    return this.#landers.of(agent).work;
  }

  /** Commits as a landing does, and moves no branch. It runs set-up and hooks outside the sandbox. */
  commit(agent: ManagedAgent, draft: Draft): Promise<{ commit: string; tree: string }> {
    const work = this.workOf(agent);
    return this.#inTurn(work, async () => {
      await refuseMarkers(work, work.start, draft.tree);
      const worktree = await LandingWorktree.of(this.#fleet, work.project);
      const env = await this.#fleet.setup.environmentOf(agent);
      const made = await worktree.commit(draft, { env, signal: this.#quit.signal });
      await work.keep(made.commit);
      return made;
    });
  }

  async adopt(agent: ManagedAgent): Promise<void> {
    const lander = this.#landers.of(agent);
    const { work, ledger } = lander;
    this.#undoOffers.of(agent);
    await ledger.load();
    // Its project may have been forgotten, and then it cannot be restored either.
    if (agent.state.facts.removed) await catchUpWithUndo(lander).catch(() => {});
    const { moving } = ledger.record;
    if (!moving) return this.#noteIfCutShort(lander);
    ledger.showProgress({ step: 'advancing', branch: moving.entry.branch });
    this.#inTurn(work, async () => {
      await recoverMove(lander);
      await this.#noteIfCutShort(lander);
    })
      .catch(this.#fleet.summary.notify)
      .finally(() => ledger.showProgress(null));
  }

  turnStarted(agent: ManagedAgent): void {
    this.#forgetObstacle(agent);
  }

  release(agent: ManagedAgent): Promise<void> {
    return this.#leaveQueue(this.#landers.of(agent));
  }

  forgetProject(project: Project): Promise<void> {
    const discard = async () => (await LandingWorktree.of(this.#fleet, project)).discard();
    return this.#queueOf(project.id)(discard);
  }

  hasWork(): boolean {
    return [...this.#queues.values()].some((queue) => queue.activeCount + queue.pendingCount > 0);
  }

  async close(): Promise<void> {
    this.#quit.abort();
    for (const offer of this.#undoOffers.all()) offer.close();
    await Promise.all([...this.#queues.values()].map((queue) => queue(() => {})));
  }

  async #run(lander: Lander, job: Job, start: string, saved: Promise<void>) {
    const { work, ledger } = lander;
    try {
      await this.#landOnTip(lander, job, start, saved);
    } catch (error) {
      // Only taking note of a landing can fail once it is no longer queued.
      if (!ledger.record.isQueued) throw error;
      const reason = this.#quit.signal.aborted ? CUT_SHORT : messageOf(error);
      const isOwn = error instanceof Obstacle && !job.signal.aborted;
      const { kind: cause, files, output } = isOwn ? error : new Obstacle('refused', reason);
      const isCancelled = job.signal.aborted && !this.#quit.signal.aborted;
      const setAside = isCancelled ? null : { cause, reason, files, output, tree: job.tree };
      await ledger.save({ isQueued: false, setAside });
    } finally {
      this.#queued.delete(work.agent.id);
      ledger.showProgress(null);
    }
  }

  async #landOnTip(lander: Lander, job: Job, start: string, saved: Promise<void>) {
    const { work, base, tree, message, signal } = job;
    const nextStart = saved.then(() => work.startAt(tree));
    // It is ready by the time that it is needed, and a failure is heard of then.
    nextStart.catch(() => {});
    const requireWanted = () => {
      signal.throwIfAborted();
      if (work.start !== start) throw new Error('It was rewound while it waited. Land it again.');
    };
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      requireWanted();
      const tip = await base.tip();
      const peers = { fleet: this.#fleet, checks: this.#checks };
      const { commit, check, merged, committed } = await makeCandidate(peers, job, tip);
      const starts = { from: start, to: await nextStart };
      requireWanted();
      job.onStep('advancing');
      const landed = { branch: base.name, commit, check, isTip: commit !== null };
      const entry = { ...landed, parent: tip.commit, message, start: starts };
      // What passed was merged with a tip that is no more.
      if (!(await carryOut(lander, { entry, isUndo: false }))) continue;
      await this.#noteTip(work, commit ?? tip.commit, base);
      // An agent that has gone on working keeps its files, and the landing stands either way.
      if (committed !== merged) await work.followHook(tree, merged, committed).catch(() => {});
      return;
    }
    throw new Error(`${base.name} moved during each of ${MAX_TRIES} tries. Land it again.`);
  }

  async #leaveQueue({ work, ledger }: Lander) {
    const place = this.#queued.get(work.agent.id);
    if (!place) return;
    place.abort.abort();
    if (place.done) return place.done;
    this.#queued.delete(work.agent.id);
    ledger.showProgress(null);
    await ledger.save({ isQueued: false });
  }

  async #noteIfCutShort({ ledger }: Lander) {
    if (!ledger.record.isQueued) return;
    const setAside = { reason: CUT_SHORT, files: [], output: '', tree: null };
    await ledger.save({ isQueued: false, setAside: { ...setAside, cause: 'refused' } });
  }

  async #noteTip(work: Work, commit: string, { name }: BaseBranch) {
    await Promise.all(this.#inProjectOf(work).map(({ ledger }) => ledger.noteTip(name, commit)));
  }

  #inProjectOf({ project: { id } }: Work) {
    return this.#landers.all().filter(({ work }) => work.agent.state.facts.projectId === id);
  }

  #forgetObstacle(agent: ManagedAgent) {
    const { ledger } = this.#landers.of(agent);
    if (ledger.record.setAside) ledger.save({ setAside: null }).catch(this.#fleet.summary.notify);
  }

  #inTurn<T>({ agent }: Work, task: () => T | Promise<T>): Promise<T> {
    return this.#queueOf(agent.state.facts.projectId)(task);
  }

  #queueOf(projectId: string) {
    const queue = this.#queues.get(projectId) ?? pLimit(1);
    this.#queues.set(projectId, queue);
    return queue;
  }

  #of(id: string) {
    return this.#landers.of(this.#fleet.agents.get(id));
  }
}
