import type { Agent } from '../../shared/agent.js';
import type { NewAgent, NewAttempts } from '../../shared/api/new-agent.js';
import { messageOf } from '../../shared/errors.js';
import { inWallOrder } from '../../shared/fleet.js';
import { MAX_OPEN_AGENTS } from '../../shared/limits.js';
import { freePortBlock } from '../workspace/ports.js';
import type { WorktreePlan } from '../workspace/worktree-plan.js';
import { type AgentRecord, newId, NOT_STARTED } from './agent-record.js';
import { viewAtRest } from './agent-state.js';
import type { ManagedAgent } from './agent.js';
import { Arrivals } from './arrivals.js';
import { chooseModel } from './model-choice.js';
import { titleOf } from './one-line.js';
import { Roster } from './roster.js';
import type { Services } from './services.js';

interface Blueprint extends Omit<NewAgent, 'prompt' | 'images'> {
  title: string;
  attemptGroup?: string;
  /** Takes the place of the default model and effort, as far as Codex still offers them. */
  usual?: { model: string; effort: string };
  /** Where a fork's worktree begins. */
  from?: WorktreePlan;
  /** A stored thread to continue in its own folder. */
  thread?: { id: string; cwd: string };
}

/** Every agent of a fleet, and their order on the wall. */
export class Agents {
  readonly #services: Services;
  readonly #arrivals: Arrivals;
  readonly #roster: Roster;
  /** Those still being made, which have a place on the wall and their ports already. */
  readonly #arriving = new Map<string, number>();
  #lastPosition = 0;
  #isQuitting = false;

  constructor(services: Services) {
    this.#services = services;
    this.#roster = new Roster(services);
    this.#arrivals = new Arrivals(services);
    services.account.on('ready', () => this.#reviveAfterSignIn());
  }

  async load(): Promise<void> {
    const ids = await this.#services.store.list('agents');
    await this.#arrivals.undoAllBut(ids);
    const records = await this.#roster.load(ids);
    this.#lastPosition = records.reduce((last, each) => Math.max(last, each.position), 0);
    for (const agent of this.all()) agent.wake();
  }

  /** Leaves out the removed ones that have been shelved. */
  all(): ManagedAgent[] {
    return this.#roster.agents;
  }

  /** Those of every agent that there has been. */
  records(): Promise<AgentRecord[]> {
    return this.#roster.records();
  }

  async olderRemoved(): Promise<Agent[]> {
    return (await this.#roster.older()).map(viewAtRest);
  }

  /** Call it before `get` wherever a removed agent is welcome. */
  recall(id: string): Promise<void> {
    return this.#roster.recall(id);
  }

  get(id: string): ManagedAgent {
    this.#refuseWhileQuitting();
    return this.#roster.get(id);
  }

  async create(wanted: NewAgent & Pick<Blueprint, 'attemptGroup'>): Promise<string> {
    const { prompt, images, title = titleOf(prompt) } = wanted;
    await this.#services.account.requireModels();
    this.#services.pool.warm();
    const agent = await this.#arrive({ ...wanted, title });
    try {
      await agent.send(prompt, { images });
      return agent.id;
    } catch (error) {
      // The user will try again, and this tile would stay empty and vanish with the host.
      await agent.close().catch(() => {});
      throw error;
    } finally {
      agent.state.announce();
    }
  }

  /** What would refuse one attempt refuses all of them, as far as it can be known beforehand. */
  async createAttempts({ attempts, ...common }: NewAttempts) {
    if (!common.worktree || common.takeOver !== undefined) {
      throw new Error('Attempts need a new worktree each. Choose that as their workspace.');
    }
    this.#requireRoom(attempts.length);
    const choices = await Promise.all(attempts.map((each) => this.#chooseModel(each)));
    const attemptGroup = newId();
    const { title = titleOf(common.prompt) } = common;
    const ids: string[] = [];
    try {
      // One by one, so that tiles and branches are numbered as the titles are.
      for (const choice of choices) {
        const own = { ...choice, attemptGroup, title: `${title} (${ids.length + 1})` };
        ids.push(await this.create({ ...common, ...own }));
      }
      return { ids, fault: null };
    } catch (error) {
      if (ids.length === 0) throw error;
      const fault = `Only ${ids.length} of ${choices.length} attempts started. ${messageOf(error)}`;
      return { ids, fault };
    }
  }

  /** Puts an agent on the wall with nothing to do yet. */
  async add(wanted: Blueprint): Promise<ManagedAgent> {
    const agent = await this.#arrive(wanted);
    agent.state.announce();
    return agent;
  }

  async reopen(id: string): Promise<void> {
    const agent = this.get(id);
    this.requireRoomFor(agent);
    await agent.reopen();
  }

  /** Throws unless a closed agent may come back to the wall. */
  requireRoomFor({ state: { facts } }: ManagedAgent): void {
    this.#services.projects.get(facts.projectId);
    if (facts.closed) this.#requireRoom(1);
  }

  /** The first of ten ports that no agent holds. A removed one holds none. */
  freePorts(): number {
    const held = this.all().flatMap(({ state: { facts } }) =>
      facts.removed ? [] : facts.workspace.port,
    );
    return freePortBlock([...held, ...this.#arriving.values()]);
  }

  async #arrive(wanted: Blueprint) {
    this.#requireRoom(1);
    const id = newId();
    const port = this.freePorts();
    this.#arriving.set(id, port);
    return this.#make(id, port, wanted).finally(() => this.#arriving.delete(id));
  }

  async #make(id: string, port: number, wanted: Blueprint) {
    const { projects, summary, workspaces } = this.#services;
    const { projectId, title, planning = false, attemptGroup = null, thread } = wanted;
    const project = projects.get(projectId);
    const position = ++this.#lastPosition;
    const choice = await this.#chooseModel(wanted);
    const workspace = await workspaces
      .create(project, {
        agentId: id,
        title,
        choice: wanted,
        from: wanted.from,
        settings: summary.state.settings,
        port,
        announce: (planned) => this.#arrivals.note(id, planned),
      })
      .catch(async (error: unknown) => {
        await this.#arrivals.drop(id);
        throw error;
      });
    this.#refuseWhileQuitting();
    const agent = await this.#roster.adopt({
      ...NOT_STARTED,
      ...choice,
      id,
      title,
      projectId,
      position,
      planning,
      attemptGroup,
      access: wanted.access ?? summary.state.settings.defaultAccess,
      since: Date.now(),
      workspace: thread ? { ...workspace, cwd: thread.cwd } : workspace,
      ...(thread && { threadId: thread.id, hasHistory: true }),
    });
    agent.state.once('saved', () => void this.#arrivals.drop(id));
    return agent;
  }

  /** Ends a pause for the usage limit without letting anyone go on. */
  async stopQueued(): Promise<void> {
    const queued = this.all().filter(({ state }) => state.view.status === 'queued');
    await Promise.all(queued.map((agent) => agent.stop()));
    this.#services.turnstile.giveUp();
  }

  /** Hands the positions that the tiles hold out again, so only those that shift are saved. */
  async move(id: string, beforeId: string | null): Promise<void> {
    const moved = this.get(id).state.facts;
    const before = beforeId === null ? undefined : this.get(beforeId).state.facts;
    if (before === moved) return;
    const current = inWallOrder(this.all().map(({ state }) => state.facts));
    const others = current.filter((facts) => facts !== moved);
    const order = others.toSpliced(before ? others.indexOf(before) : others.length, 0, moved);
    await Promise.all(
      order.flatMap((facts, at) => {
        const { position } = current[at] ?? facts;
        return position === facts.position ? [] : this.get(facts.id).state.save({ position });
      }),
    );
  }

  async quit(): Promise<void> {
    this.#isQuitting = true;
    await Promise.all([this.#roster.close(), ...this.all().map((agent) => agent.quit())]);
  }

  #requireRoom(count: number) {
    const open = this.all().filter(({ state }) => !state.facts.closed);
    const taken = new Set([...open.map(({ id }) => id), ...this.#arriving.keys()]);
    if (taken.size + count <= MAX_OPEN_AGENTS) return;
    throw new Error(`The wall holds ${MAX_OPEN_AGENTS} agents. Close some to start more.`);
  }

  async #chooseModel(wanted: Pick<Blueprint, 'model' | 'effort' | 'usual'>) {
    const { account, summary } = this.#services;
    const { defaultModel, defaultEffort } = summary.state.settings;
    const usual = wanted.usual ?? { model: defaultModel, effort: defaultEffort };
    return chooseModel(await account.requireModels(), wanted, usual);
  }

  #refuseWhileQuitting() {
    if (this.#isQuitting) throw new Error('Weft is quitting.');
  }

  #reviveAfterSignIn() {
    for (const agent of this.all()) {
      const { problem, closed } = agent.state.facts;
      if (problem?.cause !== 'sign-in' || closed || this.#isQuitting) continue;
      agent.continue().catch(this.#services.summary.notify);
    }
  }
}
