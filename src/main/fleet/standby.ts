import { Alarm } from './alarm.js';
import type { Feature } from './feature.js';
import type { Pool } from './pool.js';

/** By then a turn waits for the model, and the start of another child delays nothing. */
const TURN_UNDER_WAY_MS = 300;

/** Keeps a child ready for a program that starts agents, since no typing tells of its next one. */
export class Standby implements Feature {
  readonly #pool: Pool;
  readonly #refill: Alarm;
  #isWanted = false;

  constructor(pool: Pool) {
    this.#pool = pool;
    this.#refill = new Alarm(TURN_UNDER_WAY_MS, () => pool.warm());
  }

  expectAgent(): void {
    this.#isWanted = true;
    this.#pool.warm();
  }

  turnStarted(): void {
    if (this.#isWanted) this.#refill.start();
    this.#isWanted = false;
  }
}
