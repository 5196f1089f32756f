import type { Feature } from './feature.js';
import type { Pool } from './pool.js';

/** Keeps a child ready for a program that starts agents, since no typing tells of its next one. */
export class Standby implements Feature {
  readonly #pool: Pool;
  #isWanted = false;

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  expectAgent(): void {
    this.#isWanted = true;
    this.#pool.warm();
  }

  /** From here the turn waits for the model, so the start of another child delays nothing. */
  turnStarted(): void {
    if (this.#isWanted) this.#pool.warm();
    this.#isWanted = false;
  }
}
