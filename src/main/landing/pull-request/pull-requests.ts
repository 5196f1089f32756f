import pLimit from 'p-limit';
import type { ManagedAgent } from '../../fleet/agent.js';
import type { Feature } from '../../fleet/feature.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import type { Landings } from '../queue/landings.js';
import { PullRequest } from './pull-request.js';

const ASKED_AT_ONCE = 4;

/** Takes agents' work to their base by way of a remote. */
export class PullRequests implements Feature {
  readonly #fleet: OpenFleet;
  readonly #landings: Landings;
  readonly #byAgent = new Map<string, PullRequest>();

  constructor(fleet: OpenFleet, landings: Landings) {
    this.#fleet = fleet;
    this.#landings = landings;
  }

  of(id: string): PullRequest {
    return this.#of(this.#fleet.agents.get(id));
  }

  /** Also for agents that are closed, whose pull requests no client follows. */
  async findMerged(): Promise<void> {
    const kept = this.#fleet.agents.all().filter(({ state }) => !state.facts.removed);
    await pLimit(ASKED_AT_ONCE).map(kept, (agent) => this.#of(agent).refresh(0, { fetches: true }));
  }

  adopt(agent: ManagedAgent): Promise<void> {
    return this.#of(agent).load();
  }

  afterTurn(agent: ManagedAgent): void {
    void this.#of(agent).pushTurn();
  }

  hasWork(): boolean {
    return [...this.#byAgent.values()].some(
      ({ inOrder }) => inOrder.activeCount + inOrder.pendingCount > 0,
    );
  }

  async close(): Promise<void> {
    await Promise.all([...this.#byAgent.values()].map(({ inOrder }) => inOrder(() => {})));
  }

  #of(agent: ManagedAgent) {
    const known =
      this.#byAgent.get(agent.id) ?? new PullRequest(agent, this.#fleet, this.#landings);
    this.#byAgent.set(agent.id, known);
    return known;
  }
}
