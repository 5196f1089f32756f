import { nameThread } from '../../codex/threads.js';
import type { ManagedAgent } from '../agent.js';
import type { Pool } from '../pool.js';

/** Gives each agent's thread the agent's title, so that Codex's other clients show the same. */
export class Names {
  readonly #pool: Pool;
  readonly #written = new WeakMap<ManagedAgent, string>();

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  /** Never rejects: a thread that Codex cannot name now is named after its next turn. */
  async write(agent: ManagedAgent): Promise<void> {
    const { threadId, hasHistory, title } = agent.state.facts;
    const pair = `${threadId} ${title}`;
    if (threadId === null || !hasHistory || this.#written.get(agent) === pair) return;
    this.#written.set(agent, pair);
    await this.#pool
      .read((rpc) => nameThread(rpc, threadId, title))
      .catch(() => this.#written.delete(agent));
  }
}
