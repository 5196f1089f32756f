import type { Receipt } from '../../../shared/check.js';
import { type ManagedAgent, requireAtRest } from '../../fleet/agent.js';
import { fixPrompt } from './fix-prompt.js';

/** Hands failures back to one agent, and counts how often that was done without the user. */
export class Fixes {
  rounds = 0;
  readonly #agent: ManagedAgent;
  /** The turn that is due or under way is a fix. */
  #isFixing = false;

  constructor(agent: ManagedAgent) {
    this.#agent = agent;
  }

  ask(receipt: Receipt): Promise<void> {
    requireAtRest(this.#agent);
    this.rounds = 0;
    return this.#send(receipt);
  }

  /** Leaves alone an agent that was stopped, has more to do, or may not write. */
  async askWithin(maxRounds: number, receipt: Receipt): Promise<void> {
    const { status, access, planning } = this.#agent.state.view;
    if (status !== 'done' || access === 'read-only' || planning || this.rounds >= maxRounds) return;
    this.rounds++;
    await this.#send(receipt);
  }

  beginTurn(): void {
    if (!this.#isFixing) this.rounds = 0;
  }

  /** Gives whether the turn was a fix. */
  endTurn(): boolean {
    const wasFixing = this.#isFixing;
    // With no outcome, the usage limit has only put the turn off.
    if (this.#agent.state.facts.outcome !== null) this.#isFixing = false;
    return wasFixing;
  }

  #send(receipt: Receipt) {
    this.#isFixing = true;
    return this.#agent.send(fixPrompt(receipt));
  }
}
