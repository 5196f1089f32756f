import type { ThreadSource } from '../../../shared/api/history.js';
import { faultOf } from '../../codex/errors.js';
import type { Rpc } from '../../codex/rpc.js';
import { findById, readThread, type StoredThread } from '../../codex/threads.js';
import type { AgentRecord } from '../agent-record.js';
import type { ManagedAgent } from '../agent.js';
import type { Agents } from '../agents.js';
import type { Pool } from '../pool.js';
import { problemOf } from '../problems.js';

export interface Found {
  thread: StoredThread;
  /** The agent whose current thread it is. */
  agent: ManagedAgent | undefined;
}

/** Leads from a thread to its agent and back, without becoming any thread's writer. */
export class Finder {
  readonly #pool: Pool;
  readonly #agents: Agents;

  constructor(pool: Pool, agents: Agents) {
    this.#pool = pool;
    this.#agents = agents;
  }

  records(): Promise<AgentRecord[]> {
    return this.#agents.records();
  }

  /** A request to Codex, with a refusal put in the user's terms. */
  ask<T>(request: (rpc: Rpc) => Promise<T>): Promise<T> {
    return this.#pool.read(request).catch((cause: unknown) => {
      const message =
        faultOf(cause) === 'thread-in-use'
          ? 'This thread is open in another program, such as the Codex CLI. Close it there first.'
          : problemOf(cause).message;
      throw new Error(message, { cause });
    });
  }

  async agentOf(threadId: string): Promise<ManagedAgent | undefined> {
    const record = (await this.records()).find((each) => each.threadId === threadId);
    if (!record) return undefined;
    await this.#agents.recall(record.id);
    return this.#agents.get(record.id);
  }

  async find(source: ThreadSource): Promise<Found> {
    const threadId =
      'threadId' in source ? source.threadId : await this.#threadIdOf(source.agentId);
    const thread = await this.ask((rpc) => readThread(rpc, threadId));
    return { thread, agent: await this.agentOf(thread.id) };
  }

  async refuseIfArchived(threadId: string): Promise<void> {
    const archived = await this.ask((rpc) => findById(rpc, [threadId], true));
    if (archived.length > 0) throw new Error('This thread is archived. Unarchive it first.');
  }

  async #threadIdOf(agentId: string) {
    await this.#agents.recall(agentId);
    const { threadId, hasHistory } = this.#agents.get(agentId).state.facts;
    if (threadId === null || !hasHistory) {
      throw new Error('This agent has no conversation yet. Send it a prompt first.');
    }
    return threadId;
  }
}
