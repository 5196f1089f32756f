import type { Project } from '../../../shared/project.js';
import type { ManagedAgent } from '../../fleet/agent.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { whileStill } from '../../fleet/review/subject.js';
import { Git, ignoreRefusal } from '../../git/git.js';
import { readHead } from '../../git/head.js';
import { noteTree } from '../../git/known-trees.js';
import { type Merge, mergeTrees } from '../../git/merge-tree.js';
import { SIGNATURE } from '../../git/signature.js';
import type { Tip } from '../../git/tips.js';
import { lineOf } from '../../git/trees.js';
import { planTree, rewrite } from '../../workspace/checkpoints/rewrite.js';
import { BaseBranch } from './base-branch.js';
import { bearsOnSetup, changesBetween } from './scripts.js';

/** An agent's work: what its files hold beyond `start`. That, and no more, is what lands. */
export class Work {
  readonly agent: ManagedAgent;
  readonly git: Git;
  readonly #fleet: OpenFleet;

  constructor(fleet: OpenFleet, agent: ManagedAgent) {
    this.agent = agent;
    this.git = new Git(fleet.env);
    this.#fleet = fleet;
  }

  get project(): Project {
    return this.#fleet.projects.get(this.agent.state.facts.projectId);
  }

  get start(): string {
    return this.#workspace.start;
  }

  get baseCommit(): string {
    return this.#workspace.base.commit;
  }

  branch(name: string): BaseBranch {
    return new BaseBranch(this.git, this.project.path, name);
  }

  /** An agent that began on a detached HEAD lands on what is checked out by now. */
  async base(): Promise<BaseBranch> {
    const name =
      this.#workspace.base.branch ?? (await readHead(this.git, this.project.path)).branch;
    if (name !== null) return this.branch(name);
    throw new Error(
      'It began on a detached HEAD. Check out the branch to land on, then try again.',
    );
  }

  /** The files of `commit` with the work in `tree` done to them. */
  async mergeInto(commit: string, tree: string): Promise<Merge> {
    const merge = await this.#merge(this.start, commit, tree);
    const fork = merge.isClean ? undefined : await this.#forkOfOwnMerge(commit, tree);
    return fork ? this.#merge(fork, commit, tree) : merge;
  }

  /** Counts `tree` as being in the base, so that the diff holds only what comes after it. */
  async moveStart(tree: string): Promise<void> {
    await this.setStart(await this.startAt(tree));
  }

  /** A hidden commit that can be `start`. The agent's own commits are among its ancestors. */
  async startAt(tree: string, parent = this.start): Promise<string> {
    const root = this.project.path;
    const branch = `refs/heads/${this.#workspace.branch}`;
    const make = (...parents: string[]) => {
      const args = ['--no-gpg-sign', '-m', 'Weft start', ...parents.flatMap((id) => ['-p', id])];
      return this.git.text(root, ['commit-tree', ...args, tree], { env: SIGNATURE });
    };
    const start = await make(parent, branch).catch(() => make(parent));
    noteTree(start, tree);
    await this.keep(start);
    return start;
  }

  async setStart(start: string): Promise<void> {
    const saved = this.agent.state.save({ workspace: { ...this.#workspace, start } });
    await Promise.all([saved, this.#tracker.recount()]);
  }

  async startsAfter(commit: string): Promise<boolean> {
    const query = ['merge-base', '--is-ancestor', commit, this.start];
    return (await this.git.text(this.project.path, query).catch(ignoreRefusal)) !== undefined;
  }

  /** Saves a commit from git's garbage collection. */
  async keep(commit: string): Promise<void> {
    await this.git.text(this.project.path, [
      'update-ref',
      `refs/weft/${this.agent.id}/${commit}`,
      commit,
    ]);
  }

  /** Does to the agent's files what a hook did to them, or its next edit there would conflict. */
  async followHook(tree: string, merged: string, committed: string): Promise<void> {
    const edited = await this.#merge(merged, tree, committed);
    if (!edited.isClean) return;
    await whileStill(this.#fleet.review.of(this.agent.id), async () => {
      if ((await this.#tracker.look()).tree !== tree) return;
      await rewrite(this.#tracker, await planTree(this.#tracker, edited.tree));
      const start = await this.startAt((await this.#tracker.look()).tree);
      await this.agent.state.save({ workspace: { ...this.#workspace, start } });
      await this.#tracker.look();
    });
  }

  /** Makes the agent's files what would land on `tip`, conflict markers included. */
  bringIn(tip: Tip): Promise<Merge> {
    const tracker = this.#tracker;
    return whileStill(this.#fleet.review.of(this.agent.id), async () => {
      const before = await tracker.look();
      const merge = await this.mergeInto(tip.commit, before.tree);
      const footing = { start: this.start, commit: this.baseCommit };
      const turns = (await tracker.turns()).map((turn) => ({ footing, ...turn }));
      await tracker.saveTurns(turns, { rewinds: [], discards: [] });
      // Until `start` follows, the base's changes count as the agent's, which loses nothing.
      await rewrite(tracker, await planTree(tracker, merge.tree));
      await this.#fastForward(tip.commit);
      const start = await this.#startFor(tip, merge.tree, (await tracker.look()).tree);
      const base = { ...this.#workspace.base, commit: tip.commit };
      await this.agent.state.save({ workspace: { ...this.#workspace, start, base } });
      await tracker.look();
      await this.#setUpAgain(before.tree, merge.tree);
      return merge;
    });
  }

  /** What could not be brought in, such as a submodule's commit, must not count as undone. */
  async #startFor(tip: Tip, wanted: string, written: string) {
    if (written === wanted) return tip.commit;
    return this.startAt((await this.#merge(wanted, tip.tree, written)).tree, tip.commit);
  }

  /** Keeps `git diff` in the worktree to the agent's own work. A branch with commits stays. */
  async #fastForward(commit: string) {
    const { plain } = await this.#tracker.snapshots.checkout();
    const [head = '', ref] = lineOf(
      await plain(['rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD']),
    ).split('\n');
    if (ref !== `refs/heads/${this.#workspace.branch}` || !this.#workspace.ownsBranch) return;
    if (!(await plain(['merge-base', '--is-ancestor', head, commit]).catch(ignoreRefusal))) return;
    await plain(['read-tree', '--reset', '-i', commit]);
    await plain(['update-ref', '-m', 'weft: bring in the base', ref, commit, head]);
  }

  /** The base may need packages that the worktree lacks. The user is asked before that runs. */
  async #setUpAgain(from: string, to: string) {
    const { setup: command } = await this.#fleet.setup.commandsOf(this.project.id);
    if (command === undefined) return;
    const changes = await changesBetween(this.git, this.project.path, from, to);
    if (!changes.some((change) => bearsOnSetup(command, change))) return;
    await this.#fleet.setup.requireAgain(this.agent);
  }

  /** Where the agent has merged the base with git and committed all, its history knows best. */
  async #forkOfOwnMerge(commit: string, tree: string) {
    if (this.start !== this.baseCommit || this.#tracker.isGone) return undefined;
    const { plain } = await this.#tracker.snapshots.checkout();
    if (lineOf(await plain(['rev-parse', 'HEAD^{tree}'])) !== tree) return undefined;
    const found = await plain(['merge-base', 'HEAD', commit]).catch(ignoreRefusal);
    const fork = found && lineOf(found);
    if (!fork) return undefined;
    const isLater = await plain(['merge-base', '--is-ancestor', this.start, fork]).catch(
      ignoreRefusal,
    );
    return isLater && fork;
  }

  #merge(base: string, ours: string, theirs: string) {
    return mergeTrees(this.git, this.project.path, { base, ours, theirs });
  }

  get #tracker() {
    return this.#fleet.review.trackerOf(this.agent.id);
  }

  get #workspace() {
    const { workspace } = this.agent.state.facts;
    const { branch, base, start } = workspace;
    if (branch !== null && base && start) return { ...workspace, branch, base, start };
    throw new Error('This agent works in a folder of yours, so there is nothing to land.');
  }
}
