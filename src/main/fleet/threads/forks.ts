import type { ForkFrom, NewFork } from '../../../shared/api/history.js';
import { messageOf } from '../../../shared/errors.js';
import type { ForkPlan, Untrusted } from '../../../shared/history.js';
import { MAX_TITLE_LENGTH } from '../../../shared/limits.js';
import { turnsOf } from '../../codex/thread-list.js';
import type { ManagedAgent } from '../agent.js';
import type { Agents } from '../agents.js';
import type { Review } from '../review/review.js';
import type { Services } from '../services.js';
import { titleOfThread } from './catalog.js';
import type { Finder, Found } from './finder.js';
import type { Names } from './names.js';
import { projectOfFolder } from './places.js';

interface Peers {
  agents: Agents;
  review: Review;
  finder: Finder;
  names: Names;
}

const SUFFIX = ' (fork)';

const forkTitle = ({ thread, agent }: Found) =>
  (agent?.state.facts.title ?? titleOfThread(thread)).slice(0, MAX_TITLE_LENGTH - SUFFIX.length) +
  SUFFIX;

/** Copies a thread, up to one of its turns, into a new agent with a worktree of its own. */
export class Forks {
  readonly #services: Services;
  readonly #peers: Peers;

  constructor(services: Services, peers: Peers) {
    this.#services = services;
    this.#peers = peers;
  }

  async plan(from: ForkFrom): Promise<ForkPlan | Untrusted> {
    const { found, place } = await this.#survey(from);
    if (place && 'untrusted' in place) return place;
    const files = 'The worktree starts from the project’s latest commit.';
    return { title: forkTitle(found), projectId: place?.projectId ?? null, files };
  }

  async create(wanted: NewFork): Promise<ManagedAgent> {
    const { agents, names } = this.#peers;
    const { found, place, lastTurnId } = await this.#survey(wanted);
    if (place && 'untrusted' in place) {
      throw new Error(`${place.untrusted.path} is not trusted. Open and trust that folder first.`);
    }
    const projectId = place?.projectId ?? wanted.projectId;
    if (!projectId) throw new Error("This thread's folder is gone. Choose a project for the fork.");
    const { thread } = found;
    const facts = found.agent?.state.facts;
    const fork = await agents.add({
      projectId,
      title: wanted.title ?? forkTitle(found),
      worktree: true,
      usual: facts ?? { model: thread.model ?? '', effort: thread.effort ?? '' },
      access: facts?.access,
      planning: facts?.planning,
    });
    try {
      await fork.whileAtRest(async () => {
        const original = { threadId: thread.id, hasHistory: true };
        await fork.useThread(await fork.fork(original, { lastTurnId }));
      });
    } catch (cause) {
      await fork.close();
      throw new Error(`The thread could not be forked: ${messageOf(cause)}`, { cause });
    }
    await names.write(fork);
    return fork;
  }

  /** Meets every refusal that can be foreseen before a worktree is made. */
  async #survey({ source, turnId }: ForkFrom) {
    const { finder } = this.#peers;
    const found = await finder.find(source);
    const { thread, agent } = found;
    await finder.refuseIfArchived(thread.id);
    const lastTurnId = await this.#lastTurn(found, turnId);
    const place = agent
      ? { projectId: agent.state.facts.projectId }
      : await projectOfFolder(thread.cwd, this.#services.projects, finder.records);
    return { found, place, lastTurnId };
  }

  /** The turn that was asked for, or else the latest that has ended. */
  #lastTurn({ thread, agent }: Found, turnId: string | undefined) {
    const running = agent?.conversation.runningTurnId;
    if (turnId && turnId === running) {
      throw new Error('That turn is still running. Wait for it to end, or fork an earlier one.');
    }
    return this.#peers.finder.ask(async (rpc) => {
      for await (const id of turnsOf(rpc, thread.id)) {
        if (turnId ? id === turnId : id !== running) return id;
      }
      throw new Error(
        turnId
          ? 'The thread has no such turn.'
          : 'No turn has ended yet, so there is nothing to fork. Wait for the first one.',
      );
    });
  }
}
