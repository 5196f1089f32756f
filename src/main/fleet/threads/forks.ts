import type { ForkFrom, NewFork } from '../../../shared/api/history.js';
import { messageOf } from '../../../shared/errors.js';
import type { ForkPlan, Untrusted } from '../../../shared/history.js';
import { MAX_TITLE_LENGTH } from '../../../shared/limits.js';
import type { Project } from '../../../shared/project.js';
import { turnsOf } from '../../codex/threads.js';
import type { ManagedAgent } from '../agent.js';
import type { Agents } from '../agents.js';
import type { Removal } from '../removal/removal.js';
import type { Review } from '../review/review.js';
import type { Services } from '../services.js';
import { titleOfThread } from './catalog.js';
import { copyThread } from './copy-thread.js';
import type { Finder, Found } from './finder.js';
import { findForkStart, type ForkStart } from './fork-start.js';
import type { Names } from './names.js';
import { projectOfFolder } from './places.js';

interface Peers {
  agents: Agents;
  removal: Removal;
  review: Review;
  finder: Finder;
  names: Names;
}

interface Survey {
  found: Found;
  /** Undefined when the thread's folder is gone. */
  project: Project | undefined;
  lastTurnId: string;
  start: ForkStart | undefined;
  /** The fork takes the files as they are now. */
  isNow: boolean;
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
    const survey = await this.#survey(from);
    if ('untrusted' in survey) return survey;
    const { found, project, start, isNow } = survey;
    const when = isNow ? 'as they are now' : 'as they were at the end of that turn';
    const commit = project?.branch ? `commit of ${project.branch}` : 'commit of the project';
    const files = start
      ? `It starts with the files ${when}, apart from those that git ignores.`
      : `Weft has no checkpoint of that turn, so it starts from the latest ${commit}, without any uncommitted changes.`;
    return { title: forkTitle(found), projectId: project?.id ?? null, files };
  }

  async create(wanted: NewFork): Promise<ManagedAgent> {
    const { agents, names, removal, review } = this.#peers;
    const survey = await this.#survey(wanted);
    if ('untrusted' in survey) {
      throw new Error(`${survey.untrusted.path} is not trusted. Open and trust that folder first.`);
    }
    const { found, project, start, lastTurnId } = survey;
    const projectId = project?.id ?? wanted.projectId;
    if (!projectId) throw new Error("This thread's folder is gone. Choose a project for the fork.");
    const { thread } = found;
    const facts = found.agent?.state.facts;
    const fork = await agents.add({
      projectId,
      title: wanted.title ?? forkTitle(found),
      worktree: true,
      from: start?.from,
      usual: facts ?? { model: thread.model ?? '', effort: thread.effort ?? '' },
      access: facts?.access,
      planning: facts?.planning,
    });
    try {
      await fork.whileAtRest(async () => {
        if (start) await review.restore(fork, start.checkpoint);
        // Turns in the main checkout are recorded in a way that a worktree cannot rewind to.
        if (start && facts?.workspace.branch) {
          await review.inheritTurns(fork, start.source, lastTurnId, 'after');
        }
        // Last, so that an agent never has the conversation without the files.
        const original = { threadId: thread.id, lastTurnId };
        const threadId = await copyThread(this.#services, original, fork.state.facts);
        await fork.useThread({ threadId, hasHistory: true });
      });
    } catch (cause) {
      await removal.remove(fork.id, { skipTeardown: true }).catch(() => fork.close());
      throw new Error(`The thread could not be forked: ${messageOf(cause)}`, { cause });
    }
    await names.write(fork);
    return fork;
  }

  /** Meets every refusal that can be foreseen before a worktree is made. */
  async #survey({ source, turnId }: ForkFrom): Promise<Survey | Untrusted> {
    const { env, projects } = this.#services;
    const { finder, review } = this.#peers;
    const found = await finder.find(source);
    const { thread, agent } = found;
    await finder.refuseIfArchived(thread.id);
    const lastTurnId = await this.#lastTurn(found, turnId);
    const place = agent
      ? { projectId: agent.state.facts.projectId }
      : await projectOfFolder(thread.cwd, projects, await finder.records());
    if (place && 'untrusted' in place) return place;
    const project = place && projects.get(place.projectId);
    if (project?.noWorktrees) throw new Error(`A fork needs a worktree. ${project.noWorktrees}`);
    // Edits that the user made after the last turn belong to a fork from the end.
    const isNow = turnId === undefined && agent?.state.facts.phase === 'resting';
    const point = { turnId: lastTurnId, isNow };
    const start = project && (await findForkStart({ env, review }, project, found, point));
    return { found, project, lastTurnId, start, isNow };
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
