import type { ConflictLines } from '../../../shared/forecast.js';
import type { ManagedAgent } from '../../fleet/agent.js';
import type { Feature } from '../../fleet/feature.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { Git } from '../../git/git.js';
import type { Work } from './forecaster.js';
import { Outlook } from './outlook.js';

/** Tells each agent with a worktree what its work would conflict with. */
export class Forecasts implements Feature {
  readonly #fleet: OpenFleet;
  readonly #git: Git;
  readonly #outlooks = new Map<string, Outlook>();
  /** By agent, all that its last forecast was asked for with. */
  readonly #inputs = new WeakMap<ManagedAgent, string>();
  #isClosed = false;

  constructor(fleet: OpenFleet) {
    this.#fleet = fleet;
    this.#git = new Git(fleet.env);
    fleet.review.on('tree', (agent) => this.#follow(agent));
  }

  adopt(agent: ManagedAgent): void {
    agent.state.on('change', () => this.#follow(agent));
    this.#follow(agent);
  }

  projectsChanged(): void {
    for (const agent of this.#fleet.agents.all()) this.#follow(agent);
  }

  /** `otherId` is null for the base. */
  async lines(id: string, otherId: string | null): Promise<ConflictLines> {
    const outlook = this.#outlookOf(this.#fleet.agents.get(id));
    if (!outlook) throw new Error('Only an agent with a worktree has a forecast.');
    return outlook.lines(id, otherId);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#outlooks.values()].map((outlook) => outlook.close()));
  }

  #follow(agent: ManagedAgent) {
    const work = this.#workOf(agent);
    const { title, pullRequest, projectId } = agent.state.facts;
    const aim = [pullRequest !== null, this.#prefersPullRequests(projectId)];
    const inputs = work ? [work.start, work.tree, title, ...aim].join() : '';
    if (this.#isClosed || inputs === (this.#inputs.get(agent) ?? '')) return;
    this.#inputs.set(agent, inputs);
    this.#outlookOf(agent)?.update(agent, work);
  }

  #prefersPullRequests(projectId: string) {
    const project = this.#fleet.projects.list().find(({ id }) => id === projectId);
    return project?.settings.mainAction === 'pull-request';
  }

  #workOf(agent: ManagedAgent): Work | null {
    const { id, closed, changes, attemptGroup, workspace } = agent.state.facts;
    if (closed || !changes?.files || workspace.start === null) return null;
    // After a landing, the count follows a moment later, and mostly finds nothing left.
    if (!changes.version.startsWith(workspace.start)) return null;
    const tree = this.#fleet.review.latest(agent)?.tree;
    return tree ? { id, start: workspace.start, tree, attemptGroup } : null;
  }

  #outlookOf({ state }: ManagedAgent) {
    const { projects } = this.#fleet;
    const { projectId, workspace } = state.facts;
    const { base } = workspace;
    if (!base) return undefined;
    const key = `${projectId} ${base.branch ?? base.commit}`;
    const outlook =
      this.#outlooks.get(key) ??
      new Outlook({
        git: this.#git,
        root: projects.get(projectId).path,
        base,
        prefersPullRequests: () => this.#prefersPullRequests(projectId),
      });
    this.#outlooks.set(key, outlook);
    return outlook;
  }
}
