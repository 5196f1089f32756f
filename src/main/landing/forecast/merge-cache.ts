import type { Sides } from '../../git/merge-tree.js';

const keyOf = ({ base, ours, theirs }: Sides) => `${base} ${ours} ${theirs}`;

/** Remembers the merges that were last asked for, and has only the others made. */
export class MergeCache<Result> {
  readonly #merge: (merges: Sides[]) => Promise<Result[]>;
  #known = new Map<string, Result | undefined>();

  constructor(merge: (merges: Sides[]) => Promise<Result[]>) {
    this.#merge = merge;
  }

  async resolve<Job extends { sides: Sides }>(jobs: Job[]): Promise<(Job & { merge: Result })[]> {
    const known = this.#known;
    const missing = jobs.map(({ sides }) => sides).filter((sides) => !known.has(keyOf(sides)));
    const made = await this.#merge(missing);
    for (const [at, sides] of missing.entries()) known.set(keyOf(sides), made[at]);
    this.#known = new Map(jobs.map(({ sides }) => [keyOf(sides), known.get(keyOf(sides))]));
    return jobs.map((job) => {
      const merge = known.get(keyOf(job.sides));
      if (!merge) throw new Error('Git gave no result for a merge.');
      return { ...job, merge };
    });
  }

  clear(): void {
    this.#known = new Map();
  }
}
