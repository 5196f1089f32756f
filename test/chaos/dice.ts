import { createHash } from 'node:crypto';

/** The same seed gives the same throws. */
export class Dice {
  readonly #seed: string;
  #throws = 0;

  constructor(seed: string | number) {
    this.#seed = String(seed);
  }

  /** Dice whose throws do not depend on how often these have been thrown. */
  for(purpose: string | number) {
    return new Dice(`${this.#seed}/${purpose}`);
  }

  below(limit: number) {
    const digest = createHash('sha256')
      .update(`${this.#seed}#${this.#throws++}`)
      .digest();
    return digest.readUInt32BE() % limit;
  }

  oneIn(count: number) {
    return this.below(count) === 0;
  }

  pick<T>(choices: readonly T[]): T | undefined {
    return choices[this.below(choices.length || 1)];
  }

  weighted<Name extends string>(weights: Record<Name, number>): Name {
    const entries = Object.entries<number>(weights);
    return this.pick(entries.flatMap(([name, weight]) => Array(weight).fill(name)));
  }
}
