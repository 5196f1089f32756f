import { randomBytes } from 'node:crypto';
import type { NewAgent } from '../../shared/contract.js';
import { inWallOrder } from '../../shared/fleet.js';
import { MAX_OPEN_AGENTS } from '../../shared/limits.js';
import { NOT_STARTED } from './agent-record.js';
import { agentFile, ManagedAgent } from './agent.js';
import { chooseModel } from './model-choice.js';
import { titleOf } from './one-line.js';
import type { Services } from './services.js';

/** Every agent of a fleet, and their order on the wall. */
export class Agents {
  readonly #services: Services;
  readonly #byId = new Map<string, ManagedAgent>();
  #lastPosition = 0;
  #isQuitting = false;

  constructor(services: Services) {
    this.#services = services;
    services.account.on('ready', () => this.#reviveAfterSignIn());
  }

  async load(): Promise<void> {
    const ids = await this.#services.store.list('agents');
    const records = await Promise.all(ids.map((id) => agentFile(this.#services, id).read()));
    for (const record of records) {
      if (!record) continue;
      this.#byId.set(record.id, new ManagedAgent(record, this.#services));
      this.#lastPosition = Math.max(this.#lastPosition, record.position);
    }
    for (const agent of this.all()) agent.wake();
  }

  all(): ManagedAgent[] {
    return [...this.#byId.values()];
  }

  get(id: string): ManagedAgent {
    this.#refuseWhileQuitting();
    const agent = this.#byId.get(id);
    if (!agent) throw new Error(`No agent has the id “${id}”.`);
    return agent;
  }

  async create({ projectId, prompt, access, worktree, ...wanted }: NewAgent): Promise<string> {
    const { account, pool, projects, workspaces } = this.#services;
    const project = projects.get(projectId);
    if (this.all().filter(({ state }) => !state.facts.closed).length >= MAX_OPEN_AGENTS) {
      throw new Error(`The wall holds ${MAX_OPEN_AGENTS} agents. Close some to start more.`);
    }
    const position = ++this.#lastPosition;
    const choice = chooseModel(await account.requireModels(), wanted);
    pool.warm();
    const id = randomBytes(5).toString('hex');
    const title = wanted.title ?? titleOf(prompt);
    const workspace = await workspaces.create(project, {
      agentId: id,
      title,
      worktree,
      takenPorts: () => this.all().map(({ state }) => state.facts.workspace.port),
    });
    this.#refuseWhileQuitting();
    const record = { id, title, projectId, position, access, workspace, since: Date.now() };
    const agent = new ManagedAgent({ ...NOT_STARTED, ...record, ...choice }, this.#services);
    this.#byId.set(id, agent);
    await agent.send(prompt);
    return id;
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
    await Promise.all(this.all().map((agent) => agent.quit()));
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
