import { isBusy } from '../../../shared/agent.js';
import type { RemovalPreview } from '../../../shared/removal.js';
import { despiteTeardown } from '../../workspace/checkpoints/catch-up.js';
import type { Checkpoint } from '../../workspace/checkpoints/record.js';
import type { RemovableWorktree } from '../../workspace/removable-worktree.js';
import { setAside } from '../../workspace/set-aside.js';
import type { ManagedAgent } from '../agent.js';
import type { Review } from '../review/review.js';

const NONE = { count: 0, first: [] };

export const NOTHING_DELETED: RemovalPreview = {
  folder: null,
  commits: 0,
  files: NONE,
  ignored: NONE,
  repositories: NONE,
  teardown: null,
};

/** An agent's files at one moment, held against its base. */
export class Inspection {
  readonly agent: ManagedAgent;
  readonly worktree: RemovableWorktree;
  /** Null if the folder was deleted before any was taken. */
  readonly checkpoint: Checkpoint | null;
  /** Files of a deleted folder whose checkpoint has given way to a later commit. */
  readonly overruled: string[];
  readonly #review: Review;
  #unlanded: ReturnType<RemovableWorktree['unlanded']> | undefined;

  static async of(agent: ManagedAgent, worktree: RemovableWorktree, review: Review) {
    const { exists } = worktree;
    const checkpoint = exists ? await review.checkpoint(agent) : review.latest(agent);
    if (exists || !checkpoint) return new Inspection(agent, worktree, review, checkpoint);
    const later = await worktree.catchUp(review.trackerOf(agent.id).repository, checkpoint);
    return new Inspection(agent, worktree, review, later.checkpoint, later.overruled);
  }

  private constructor(
    agent: ManagedAgent,
    worktree: RemovableWorktree,
    review: Review,
    checkpoint: Checkpoint | null,
    overruled: string[] = [],
  ) {
    this.agent = agent;
    this.worktree = worktree;
    this.checkpoint = checkpoint;
    this.overruled = overruled;
    this.#review = review;
  }

  /** It is at rest, it did work, and all of that is in its base. */
  async isLanded(): Promise<boolean> {
    if (!this.checkpoint || isBusy(this.agent.state.view.status)) return false;
    // A landing moves the start up to the work, which then shows only against the first turn.
    const [first] = this.#tracker.stretches;
    const beginnings = [await this.worktree.startTree(), first?.before.tree];
    const didWork = beginnings.some((tree) => tree && tree !== this.checkpoint?.tree);
    return didWork && (await this.#findUnlanded()).files.count === 0;
  }

  async preview(teardown: string | null): Promise<RemovalPreview> {
    const { worktree } = this;
    const [unlanded, leftOut] = await Promise.all([
      this.#findUnlanded(),
      worktree.leftOut(() => this.#tracker.snapshots),
    ]);
    return { ...unlanded, ...leftOut, folder: worktree.folder, teardown };
  }

  /**
   * Moves the folder aside, where no save can reach it, and takes its last checkpoint there.
   * `beforeTeardown` is the commit that was checked out then, if one has run.
   */
  setAside(beforeTeardown: string | undefined): Promise<Checkpoint | null> {
    const { agent, worktree, checkpoint: before } = this;
    const tracker = this.#tracker;
    return tracker.inOrder(async () => {
      if (!worktree.exists) {
        if (before) await tracker.repository.keep(agent.id, before);
        return before;
      }
      const { folder } = worktree;
      const snapshots = this.#review.checkouts.moved(
        tracker.place.root,
        folder,
        await setAside(folder),
      );
      let last: Checkpoint = await snapshots.take();
      if (before && beforeTeardown) {
        last = await despiteTeardown(snapshots, { before, after: last, commit: beforeTeardown });
      }
      if (last.exact !== before?.exact) await snapshots.keep(agent.id, last);
      return last;
    });
  }

  get #tracker() {
    return this.#review.trackerOf(this.agent.id);
  }

  #findUnlanded() {
    return (this.#unlanded ??= this.worktree.unlanded(this.checkpoint?.tree));
  }
}
