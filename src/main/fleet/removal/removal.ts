import pLimit from 'p-limit';
import { z } from 'zod';
import { NO_COMMANDS } from '../../../shared/project.js';
import type { RemovalPreview } from '../../../shared/removal.js';
import { type Checkpoint, checkpointSchema } from '../../workspace/checkpoints/record.js';
import { isInside } from '../../workspace/inside.js';
import { RemovableWorktree, tipSchema } from '../../workspace/removable-worktree.js';
import { deleteSetAside, putBack } from '../../workspace/set-aside.js';
import type { ManagedAgent } from '../agent.js';
import { stepsOf } from '../../workspace/set-up-folder.js';
import type { Agents } from '../agents.js';
import type { Feature } from '../feature.js';
import type { Review } from '../review/review.js';
import type { Services } from '../services.js';
import type { Setup } from '../setup/setup.js';
import { DiskWatch } from './disk-watch.js';
import { Inspection, NOTHING_DELETED } from './inspection.js';
import { tearDown, teardownOf } from './teardown.js';

const INSPECTED_AT_ONCE = 4;

/** What a worktree held when it was removed. Null where the folder was left as it was. */
const remainsSchema = z
  .object({
    tip: tipSchema,
    checkpoint: checkpointSchema.nullable(),
  })
  .nullable();

interface RemoveOptions {
  skipTeardown?: boolean;
  onlyIfLanded?: boolean;
}

interface Peers {
  agents: Agents;
  review: Review;
  setup: Setup;
}

/** Frees agents' worktrees, and brings them back. */
export class Removal implements Feature {
  readonly disk: DiskWatch;
  readonly #services: Services;
  readonly #peers: Peers;
  #underWay = 0;

  constructor(services: Services, peers: Peers) {
    this.disk = new DiskWatch(services, peers.agents);
    this.#services = services;
    this.#peers = peers;
  }

  async preview(id: string): Promise<RemovalPreview> {
    const inspection = await this.#inspect(this.#peers.agents.get(id));
    return inspection ? this.#previewOf(inspection) : NOTHING_DELETED;
  }

  /** An agent that cannot be inspected is not offered. */
  async landed(): Promise<{ agentId: string; preview: RemovalPreview }[]> {
    const offer = async (agent: ManagedAgent) => {
      const inspection = await this.#inspect(agent);
      if (!inspection || !(await inspection.isLanded())) return [];
      return [{ agentId: agent.id, preview: await this.#previewOf(inspection) }];
    };
    const offers = pLimit(INSPECTED_AT_ONCE).map(this.#peers.agents.all(), (agent) =>
      offer(agent).catch(() => []),
    );
    return (await offers).flat();
  }

  async remove(id: string, { skipTeardown, onlyIfLanded }: RemoveOptions) {
    const agent = this.#peers.agents.get(id);
    if (onlyIfLanded && !(await (await this.#inspect(agent))?.isLanded())) {
      throw new Error('It is at work or has unlanded work now, so it was kept.');
    }
    await agent.stop();
    return this.#atRest(agent, async () => {
      await Promise.all(this.#services.features.flatMap((each) => each.release?.(agent) ?? []));
      const inspection = await this.#inspect(agent);
      let beforeTeardown: string | undefined;
      if (inspection && !skipTeardown && (await this.#teardownOf(inspection))) {
        beforeTeardown = (await inspection.worktree.tip()).commit;
        const teardownFailure = await tearDown(agent, this.#peers.setup);
        if (teardownFailure !== null) return { teardownFailure };
      }
      if (inspection) await this.#free(inspection, beforeTeardown);
      else
        await this.#fileOf(agent)
          .write(null)
          .then(() => this.#markRemoved(agent));
      return { teardownFailure: null };
    });
  }

  async restore(id: string, { setUp = false }): Promise<void> {
    const agent = this.#peers.agents.get(id);
    const hadWorktree = await this.#atRest(agent, async () => {
      if (!agent.state.facts.removed) throw new Error('This agent has not been removed.');
      this.#peers.agents.requireRoomFor(agent);
      const remains = await this.#fileOf(agent).read();
      if (remains) {
        await this.#findBranch(agent, remains.tip);
        await this.#bringBack(agent, remains.checkpoint);
      }
      const workspace = { ...agent.state.facts.workspace, port: this.#peers.agents.freePorts() };
      await agent.state.save({ removed: false, closed: false, workspace });
      return Boolean(remains);
    });
    const commands = this.#projectOf(agent).confirmed?.commands ?? NO_COMMANDS;
    const runsAgentFiles = stepsOf(agent.state.view.cwd, commands).length > 0;
    if (hadWorktree && (setUp || !runsAgentFiles)) {
      // The files are back whether or not set-up can begin.
      await this.#peers.setup.runNow(agent).catch(this.#services.summary.notify);
    }
  }

  async recoverWorkspace(agent: ManagedAgent): Promise<void> {
    // The user may have put the folder back, with newer files than the checkpoint's.
    if (this.#worktreeOf(agent)?.exists) return;
    const inspection = await this.#inspect(agent);
    if (inspection) this.#reportOverruled(inspection);
    await this.#bringBack(agent, inspection?.checkpoint ?? this.#peers.review.latest(agent));
  }

  /** Finishes or undoes a removal that a crash or a locked file cut short. */
  async adopt({ state: { facts } }: ManagedAgent): Promise<void> {
    const { cwd, branch } = facts.workspace;
    if (branch === null) return;
    const { notify } = this.#services.summary;
    if (facts.removed) deleteSetAside(cwd).catch(notify);
    else await putBack(cwd).catch(notify);
  }

  turnStarted(): void {
    this.disk.check();
  }

  afterTurn(): void {
    this.disk.check();
  }

  hasWork(): boolean {
    return this.#underWay > 0;
  }

  /** Each step leaves a state that `restore` or `recoverWorkspace` can go on from. */
  async #free(inspection: Inspection, beforeTeardown: string | undefined) {
    const { agent, worktree } = inspection;
    const { summary, workspaces } = this.#services;
    const tip = await worktree.tip();
    await worktree.keep(agent.id, tip);
    try {
      const checkpoint = await inspection.setAside(beforeTeardown);
      await this.#fileOf(agent).write({ tip, checkpoint });
      await this.#markRemoved(agent);
    } catch (error) {
      await putBack(worktree.folder);
      throw error;
    }
    this.#reportOverruled(inspection);
    try {
      await workspaces.inTurn(this.#projectOf(agent), () => worktree.unregister(tip));
      await this.#peers.review.checkouts.forget(worktree.folder);
    } finally {
      // Left whole, it would pass for a removal that is to be undone.
      await deleteSetAside(worktree.folder).catch(summary.notify);
    }
  }

  #reportOverruled({ agent, overruled }: Inspection) {
    const [first, ...others] = overruled;
    if (first === undefined) return;
    const files = others.length > 0 ? `${first} and ${others.length} more` : first;
    const tree = this.#peers.review.latest(agent)?.exact.slice(0, 12);
    this.#services.summary.notify(
      `A later commit on the branch of “${agent.state.facts.title}” replaced uncommitted changes in ${files}. \`git show ${tree}:<path>\` prints them.`,
    );
  }

  async #markRemoved(agent: ManagedAgent) {
    await agent.state.save({ removed: true, closed: true });
    // A prompt may have been queued, or a shell opened, in the meantime.
    await agent.close();
  }

  async #findBranch(agent: ManagedAgent, tip: z.infer<typeof tipSchema>) {
    const { workspaces } = this.#services;
    const { workspace } = agent.state.facts;
    const project = this.#projectOf(agent);
    const worktree = RemovableWorktree.of(this.#services.env, project.path, workspace);
    if (!worktree) throw new Error(`${workspace.cwd} is in the way. Move it, then restore again.`);
    if (worktree.exists) return;
    const branch = await workspaces.inTurn(project, () => worktree.branchAt(tip));
    if (branch === workspace.branch) return;
    await agent.state.save({
      workspace: { ...workspace, branch, ownsBranch: branch !== tip.branch },
    });
  }

  async #bringBack(agent: ManagedAgent, checkpoint: Checkpoint | null) {
    const { review, setup } = this.#peers;
    const { workspace } = agent.state.facts;
    await setup.requireAgain(agent);
    await review.checkouts.forget(workspace.cwd);
    await this.#services.workspaces.restore(this.#projectOf(agent), workspace, checkpoint?.exact);
    await review.checkpoint(agent);
  }

  #atRest<T>(agent: ManagedAgent, work: () => Promise<T>) {
    this.#underWay++;
    return agent.whileAtRest(work).finally(() => {
      this.#underWay--;
      this.disk.check();
    });
  }

  async #inspect(agent: ManagedAgent) {
    const worktree = this.#worktreeOf(agent);
    return worktree && Inspection.of(agent, worktree, this.#peers.review);
  }

  async #previewOf(inspection: Inspection) {
    return inspection.preview(await this.#teardownOf(inspection));
  }

  async #teardownOf({ agent, worktree }: Inspection) {
    return worktree.exists ? teardownOf(this.#projectOf(agent)) : null;
  }

  /** Undefined where the folder is not Weft's to delete. */
  #worktreeOf(agent: ManagedAgent) {
    const { projects } = this.#services;
    const { removed, workspace } = agent.state.facts;
    if (removed) throw new Error('This agent has been removed already.');
    if (workspace.branch === null) return undefined;
    // The user may have opened the worktree as a project of its own.
    if (projects.list().some(({ path }) => isInside(workspace.cwd, path))) return undefined;
    return RemovableWorktree.of(this.#services.env, this.#projectOf(agent).path, workspace);
  }

  #projectOf({ state }: ManagedAgent) {
    return this.#services.projects.get(state.facts.projectId);
  }

  #fileOf({ id }: ManagedAgent) {
    return this.#services.store.file(`removed/${id}`, remainsSchema);
  }
}
