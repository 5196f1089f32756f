import type { Receipt } from '../../../shared/check.js';
import type { ManagedAgent } from '../../fleet/agent.js';
import type { Feature } from '../../fleet/feature.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { PerAgent } from '../../fleet/per-agent.js';
import { AgentCheck, type Peers } from './agent-check.js';
import { Bases } from './bases.js';
import { type CheckRun, Runner } from './runner.js';

/** Runs projects' checks, and keeps a receipt for each agent. */
export class Checks implements Feature {
  readonly #peers: Peers;
  readonly #checks: PerAgent<AgentCheck>;

  constructor(fleet: OpenFleet) {
    const runner = new Runner(fleet);
    this.#peers = { fleet, runner, bases: new Bases(fleet, runner) };
    this.#checks = new PerAgent(fleet.agents, (agent) => new AgentCheck(agent, this.#peers));
    fleet.review.on('tree', (agent) => this.of(agent).show());
  }

  of(agent: ManagedAgent): AgentCheck {
    return this.#checks.of(agent);
  }

  /** Undefined where the project has none. Rejects while it is not confirmed. */
  commandOf(projectId: string): Promise<string | undefined> {
    return this.#peers.runner.commandOf(projectId);
  }

  /** Checks a project's landing worktree. Rejects if that cannot be done, or is cancelled. */
  run(run: CheckRun): Promise<Receipt> {
    return this.#peers.runner.run({ ...run, isLanding: true });
  }

  adopt(agent: ManagedAgent): Promise<void> {
    return this.of(agent).load();
  }

  prepare(agent: ManagedAgent): Promise<void> {
    return this.of(agent).beforeTurn();
  }

  turnStarted(agent: ManagedAgent): void {
    void this.of(agent).release();
  }

  afterTurn(agent: ManagedAgent): void {
    this.of(agent).afterTurn();
  }

  stop(agent: ManagedAgent): Promise<void> {
    return this.of(agent).cancel();
  }

  release(agent: ManagedAgent): Promise<void> {
    return this.of(agent).release();
  }

  projectsChanged(): void {
    for (const check of this.#checks.all()) check.show();
  }

  hasWork(): boolean {
    return this.#peers.bases.isBusy || this.#checks.all().some((each) => each.isBusy);
  }

  async close(): Promise<void> {
    const { runner, bases } = this.#peers;
    await Promise.all([...this.#checks.all(), runner, bases].map((each) => each.close()));
  }
}
