import type { ManagedAgent } from './agent.js';
import type { Agents } from './agents.js';

/** What a feature keeps for each agent: made when first needed, and gone when that is shelved. */
export class PerAgent<Part> {
  readonly #agents: Agents;
  readonly #make: (agent: ManagedAgent) => Part;
  readonly #parts = new WeakMap<ManagedAgent, Part>();

  constructor(agents: Agents, make: (agent: ManagedAgent) => Part) {
    this.#agents = agents;
    this.#make = make;
  }

  of(agent: ManagedAgent): Part {
    const part = this.#parts.get(agent) ?? this.#make(agent);
    this.#parts.set(agent, part);
    return part;
  }

  /** Those that have been made. */
  all(): Part[] {
    return this.#agents.all().flatMap((agent) => this.#parts.get(agent) ?? []);
  }
}
