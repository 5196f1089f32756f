import pLimit from 'p-limit';
import type { ManagedAgent } from '../../fleet/agent.js';
import type { Feature } from '../../fleet/feature.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { PerAgent } from '../../fleet/per-agent.js';
import type { Landings } from '../queue/landings.js';
import { PullRequest } from './pull-request.js';

const ASKED_AT_ONCE = 4;

/** Takes agents' work to their base by way of a remote. */
export class PullRequests implements Feature {
  readonly #fleet: OpenFleet;
  readonly #requests: PerAgent<PullRequest>;

  constructor(fleet: OpenFleet, landings: Landings) {
    this.#fleet = fleet;
    this.#requests = new PerAgent(fleet.agents, (agent) => new PullRequest(agent, fleet, landings));
  }

  of(id: string): PullRequest {
    return this.#requests.of(this.#fleet.agents.get(id));
  }

  /** Also for agents that are closed, whose pull requests no client follows. */
  async findMerged(): Promise<void> {
    const kept = this.#fleet.agents.all().filter(({ state }) => !state.facts.removed);
    await pLimit(ASKED_AT_ONCE).map(kept, (agent) =>
      this.#requests.of(agent).refresh(0, { fetches: true }),
    );
  }

  adopt(agent: ManagedAgent): Promise<void> {
    return this.#requests.of(agent).load();
  }

  afterTurn(agent: ManagedAgent): void {
    void this.#requests.of(agent).pushTurn();
  }

  hasWork(): boolean {
    return this.#requests
      .all()
      .some(({ inOrder }) => inOrder.activeCount + inOrder.pendingCount > 0);
  }

  async close(): Promise<void> {
    await Promise.all(this.#requests.all().map(({ inOrder }) => inOrder(() => {})));
  }
}
