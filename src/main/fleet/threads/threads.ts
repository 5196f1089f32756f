import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import pLimit from 'p-limit';
import type { ThreadQuery, ThreadSource } from '../../../shared/api/history.js';
import type { ThreadPage, Untrusted } from '../../../shared/history.js';
import type { Timeline } from '../../../shared/timeline.js';
import { archiveThread, nameThread, unarchiveThread } from '../../codex/threads.js';
import type { ManagedAgent } from '../agent.js';
import type { Agents } from '../agents.js';
import type { Feature } from '../feature.js';
import { readPage } from '../history.js';
import type { Removal } from '../removal/removal.js';
import type { Review } from '../review/review.js';
import type { Services } from '../services.js';
import { unconfirmedCodex } from '../thread-settings.js';
import { readCatalog, titleOfThread } from './catalog.js';
import { Finder } from './finder.js';
import { Forks } from './forks.js';
import { Names } from './names.js';
import { ownerOfWorktree, projectOfFolder } from './places.js';
import { resumeCommand } from './resume-command.js';

const folderGone = (cwd: string) =>
  new Error(`This thread's folder is gone: ${cwd}. Put it back, or fork the thread.`);

/** All of Codex's threads, whether or not an agent has them. */
export class Threads implements Feature {
  readonly forks: Forks;
  readonly #services: Services;
  readonly #agents: Agents;
  readonly #finder: Finder;
  readonly #names: Names;
  /** A thread that is opened twice at once still gets one agent. */
  readonly #oneAtATime = pLimit(1);
  /** Their threads may have turns that their tiles have not seen. */
  readonly #handedOver = new WeakSet<ManagedAgent>();

  constructor(services: Services, peers: { agents: Agents; removal: Removal; review: Review }) {
    this.#services = services;
    this.#agents = peers.agents;
    this.#finder = new Finder(services.pool, peers.agents);
    this.#names = new Names(services.pool);
    this.forks = new Forks(services, { ...peers, finder: this.#finder, names: this.#names });
  }

  async prepare(agent: ManagedAgent): Promise<void> {
    if (this.#handedOver.delete(agent)) agent.conversation.restart();
  }

  afterTurn(agent: ManagedAgent): void {
    // An interruption may be the host quitting.
    if (agent.state.facts.outcome !== 'interrupted') void this.#names.write(agent);
  }

  list(query: ThreadQuery): Promise<ThreadPage> {
    return this.#finder.ask(async (rpc) => readCatalog(rpc, query, await this.#finder.records()));
  }

  async read(threadId: string, cursor?: string): Promise<Timeline> {
    const { thread, agent } = await this.#finder.find({ threadId });
    // Only an agent knows what was cut off in its turns.
    if (agent) return agent.conversation.page(cursor);
    return this.#finder.ask((rpc) => readPage(rpc, { threadId, cwd: thread.cwd, cursor }));
  }

  open(threadId: string): Promise<ManagedAgent | Untrusted> {
    return this.#oneAtATime(async () => {
      const { thread, agent } = await this.#finder.find({ threadId });
      if (agent) {
        await this.#agents.reopen(agent.id);
        return agent;
      }
      const owner = ownerOfWorktree(thread.cwd, await this.#finder.records());
      if (owner) {
        throw new Error(
          `This thread worked in the worktree of “${owner.title}”, which has another thread now. Fork it to go on with it.`,
        );
      }
      const place = await projectOfFolder(
        thread.cwd,
        this.#services.projects,
        await this.#finder.records(),
      );
      if (!place || !existsSync(thread.cwd)) throw folderGone(thread.cwd);
      if ('untrusted' in place) return place;
      const added = await this.#agents.add({
        ...place,
        title: titleOfThread(thread),
        worktree: false,
        usual: { model: thread.model ?? '', effort: thread.effort ?? '' },
        thread: { id: thread.id, cwd: await realpath(thread.cwd) },
      });
      await added.state.save();
      return added;
    });
  }

  async rename(threadId: string, title: string): Promise<void> {
    const agent = await this.#finder.agentOf(threadId);
    if (agent) return this.renameAgent(agent, title);
    await this.#finder.refuseIfArchived(threadId);
    await this.#finder.ask((rpc) => nameThread(rpc, threadId, title));
  }

  async renameAgent(agent: ManagedAgent, title: string): Promise<void> {
    await agent.state.save({ title });
    await this.#names.write(agent);
  }

  async archive(threadId: string): Promise<void> {
    const archive = () => this.#finder.ask((rpc) => archiveThread(rpc, threadId));
    const agent = await this.#finder.agentOf(threadId);
    if (!agent) return archive();
    await agent.whileAtRest(async () => {
      // Its child is the thread's writer.
      await agent.stop();
      await archive();
    });
    await agent.close();
  }

  unarchive(threadId: string): Promise<void> {
    return this.#finder.ask((rpc) => unarchiveThread(rpc, threadId));
  }

  /** Returns the command that continues the thread in the Codex CLI, once that would work. */
  async handOver(source: ThreadSource): Promise<string> {
    const { env, pool, projects } = this.#services;
    const { thread, agent } = await this.#finder.find(source);
    const cwd = agent?.state.facts.workspace.cwd ?? thread.cwd;
    if (!existsSync(cwd)) throw folderGone(cwd);
    await this.#finder.refuseIfArchived(thread.id);
    const owner = ownerOfWorktree(cwd, await this.#finder.records());
    // The CLI extends its trust in a repository to every worktree of it.
    if (owner && unconfirmedCodex(projects.get(owner.projectId), owner.workspace)) {
      throw new Error(
        'The .codex folder in this worktree differs from the main checkout’s, and the CLI would run what it names. Review it first.',
      );
    }
    if (agent) {
      await agent.whileAtRest(() => agent.stop());
      this.#handedOver.add(agent);
    }
    const codexHome = (await env).CODEX_HOME;
    return resumeCommand({ executable: pool.executable, threadId: thread.id, cwd, codexHome });
  }
}
