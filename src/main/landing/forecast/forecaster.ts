import type { Git } from '../../git/git.js';
import { type Merge, mergeAll, type Sides, tryMerges } from '../../git/merge-tree.js';
import type { BaseTip } from './base-tip.js';
import { MergeCache } from './merge-cache.js';

/** An agent's work: what `tree` has that the commit `start` lacks. */
export interface Work {
  id: string;
  start: string;
  tree: string;
  attemptGroup: string | null;
}

export interface Clash {
  /** Null for the base. */
  otherId: string | null;
  files: string[];
  /** The merge that shows it, with this agent's work as `theirs`. */
  sides: Sides;
}

/** Finds the conflicts among the work that is meant for one base. */
export class Forecaster {
  readonly #withBase: MergeCache<Merge>;
  readonly #withOthers: MergeCache<Omit<Merge, 'tree'>>;

  constructor(git: Git, root: string) {
    this.#withBase = new MergeCache((merges) => mergeAll(git, root, merges));
    this.#withOthers = new MergeCache((merges) => tryMerges(git, root, merges));
  }

  /** By agent, leaving out those whose work the base has already. */
  async clashes(tip: BaseTip, works: Work[]): Promise<Map<string, Clash[]>> {
    try {
      return await this.#find(tip, works);
    } catch (error) {
      // Git may have collected a merged tree as garbage.
      this.#withBase.clear();
      throw error;
    }
  }

  async #find(tip: BaseTip, works: Work[]) {
    const landed = (await this.#onBase(tip, works))
      .filter(({ merge }) => !merge.isClean || merge.tree !== tip.tree)
      .toSorted((a, b) => (a.id < b.id ? -1 : 1));
    const clashes = new Map<string, Clash[]>(
      landed.map(({ id, merge, sides }) => [
        id,
        merge.isClean ? [] : [{ otherId: null, files: merge.conflicts, sides }],
      ]),
    );
    const pairs = landed.flatMap((first, at) =>
      landed
        .slice(at + 1)
        .filter(({ attemptGroup }) => attemptGroup === null || attemptGroup !== first.attemptGroup)
        .map((second) => {
          const sides = { base: tip.tree, ours: first.merge.tree, theirs: second.merge.tree };
          return { first, second, sides };
        }),
    );
    for (const { first, second, sides, merge } of await this.#withOthers.resolve(pairs)) {
      if (merge.isClean) continue;
      // What such a file will hold is not known until its conflict with the base is resolved.
      const unsettled = new Set([...first.merge.conflicts, ...second.merge.conflicts]);
      const files = merge.conflicts.filter((path) => !unsettled.has(path));
      if (files.length === 0 && merge.conflicts.length > 0) continue;
      const swapped = { ...sides, ours: sides.theirs, theirs: sides.ours };
      clashes.get(first.id)?.push({ otherId: second.id, files, sides: swapped });
      clashes.get(second.id)?.push({ otherId: first.id, files, sides });
    }
    return clashes;
  }

  /** Each agent's work as the base would hold it, so that agents with different starts compare. */
  async #onBase(tip: BaseTip, works: Work[]) {
    const jobs = works.map((work) => ({
      ...work,
      sides: { base: work.start, ours: tip.tree, theirs: work.tree },
    }));
    const current = jobs
      .filter(({ start }) => start === tip.commit)
      .map((job) => ({ ...job, merge: { tree: job.tree, isClean: true, conflicts: [] } }));
    const behind = await this.#withBase.resolve(jobs.filter(({ start }) => start !== tip.commit));
    return [...current, ...behind];
  }
}
