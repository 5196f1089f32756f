import type { Commands } from '../../../shared/project.js';
import type { Confirmation } from '../../../shared/setup.js';
import { viewCommands } from '../../workspace/project-commands.js';
import { type FolderSetup, setUpFolder, stepsOf } from '../../workspace/set-up-folder.js';
import { type ManagedAgent, requireAtRest } from '../agent.js';
import type { Agents } from '../agents.js';
import type { Feature } from '../feature.js';
import { PerAgent } from '../per-agent.js';
import type { Services } from '../services.js';
import { requireWorkspace, unconfirmedCodex } from '../thread-settings.js';
import { AgentSetup } from './agent-setup.js';
import { commandEnvironment, confirmedCommands } from './commands.js';
import { ProjectSetup } from './project-setup.js';

const waitsForSetup = ({ state: { facts } }: ManagedAgent) =>
  facts.problem?.cause === 'setup' || facts.problem?.cause === 'unconfirmed';

/** Readies each worktree before its first turn, with commands that the user has confirmed. */
export class Setup implements Feature {
  readonly project: ProjectSetup;
  readonly #services: Services;
  readonly #setups: PerAgent<AgentSetup>;

  constructor(services: Services, { agents }: { agents: Agents }) {
    this.project = new ProjectSetup(services, agents);
    this.#services = services;
    this.#setups = new PerAgent(agents, (agent) => new AgentSetup(agent, services));
  }

  /** Rejects while `weft.json` cannot be read, or has a command that is not confirmed. */
  async commandsOf(projectId: string): Promise<Commands> {
    return confirmedCommands(this.#services.projects.get(projectId));
  }

  /** The whole environment for a command that runs on an agent's behalf. */
  environmentOf(agent: ManagedAgent): Promise<NodeJS.ProcessEnv> {
    return commandEnvironment(agent, this.#services);
  }

  /** Sets up any worktree of a project. It runs what is in `folder` outside the sandbox. */
  async setUpFolder(projectId: string, options: Omit<FolderSetup, 'root' | 'commands'>) {
    const { path: root } = this.#services.projects.get(projectId);
    await setUpFolder({ ...options, root, commands: await this.commandsOf(projectId) });
  }

  async isReady(agent: ManagedAgent): Promise<boolean> {
    return (await this.#setups.of(agent).stage()) === 'done';
  }

  /** Set-up comes before the next turn again. Unless `isApproved`, the user is asked first. */
  requireAgain(agent: ManagedAgent, { isApproved = false } = {}): Promise<void> {
    return this.#setups.of(agent).record(isApproved ? 'due' : 'needs-approval');
  }

  /** Sets the worktree up at the user's word. Resolves once that has begun; the tile shows the rest. */
  async runNow(agent: ManagedAgent): Promise<void> {
    const { facts } = agent.state;
    if (facts.workspace.branch === null) throw new Error('Only a worktree is set up.');
    if (facts.closed) throw new Error('This agent is closed. Reopen it first.');
    requireAtRest(agent);
    requireWorkspace(facts.workspace);
    await this.commandsOf(facts.projectId);
    await this.requireAgain(agent, { isApproved: true });
    if (waitsForSetup(agent)) return agent.continue();
    // The tile shows a failure, and the next turn meets it again.
    this.#setups
      .of(agent)
      .finish()
      .catch(() => {});
  }

  async skip(agent: ManagedAgent): Promise<void> {
    await this.#setups.of(agent).skip();
    if (waitsForSetup(agent)) await agent.continue();
  }

  /** The first thing that stands between the agent and its next turn. */
  async confirmationFor(agent: ManagedAgent): Promise<Confirmation | null> {
    const { projectId, workspace } = agent.state.facts;
    const project = this.#services.projects.get(projectId);
    const stage = await this.#setups.of(agent).stage();
    if (stage !== 'done' && (await viewCommands(project)).unconfirmed.length > 0) {
      return { kind: 'commands' };
    }
    if (stage === 'needs-approval') {
      const steps = stepsOf(workspace.cwd, await confirmedCommands(project));
      if (steps.length > 0) return { kind: 'agent-files', steps };
    }
    const difference = unconfirmedCodex(project, workspace);
    return difference ? { kind: 'codex', ...difference } : null;
  }

  /** Holds for every worktree of the project with the same files. */
  async confirmCodex(agent: ManagedAgent, digest: string): Promise<void> {
    const { projects } = this.#services;
    const { projectId, workspace } = agent.state.facts;
    const difference = unconfirmedCodex(projects.get(projectId), workspace);
    if (difference) {
      if (difference.digest !== digest) {
        throw new Error('The files have changed since they were shown. Review them again.');
      }
      await projects.change(projectId, ({ codexDigests }) => ({
        codexDigests: [...codexDigests, digest],
      }));
    }
    await this.project.resumeUnconfirmed(projectId);
  }

  prepare(agent: ManagedAgent, signal: AbortSignal): Promise<void> {
    return this.#setups.of(agent).finish(signal);
  }

  async release(agent: ManagedAgent): Promise<void> {
    await this.#setups.of(agent).end();
  }

  hasWork(): boolean {
    return this.#setups.all().some(({ isUnderWay }) => isUnderWay);
  }

  async close(): Promise<void> {
    await Promise.all(this.#setups.all().map((each) => each.end()));
  }
}
