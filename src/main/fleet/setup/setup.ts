import { z } from 'zod';
import { messageOf } from '../../../shared/errors.js';
import { type Commands, NO_COMMANDS } from '../../../shared/project.js';
import type { SetupState } from '../../../shared/setup.js';
import { agentVariables } from '../../workspace/agent-variables.js';
import { viewCommands } from '../../workspace/project-commands.js';
import { type FolderSetup, setUpFolder } from '../../workspace/set-up-folder.js';
import type { ManagedAgent } from '../agent.js';
import type { Agents } from '../agents.js';
import type { Feature } from '../feature.js';
import { ProblemError } from '../problems.js';
import type { Services } from '../services.js';
import { requireWorkspace } from '../thread-settings.js';
import { ProjectSetup } from './project-setup.js';

/** `needs-approval`: it is due, but would run on files that an agent wrote. */
const stageSchema = z.enum(['due', 'needs-approval', 'done']);
type Stage = z.infer<typeof stageSchema>;

const AGENT_FILES =
  'Set-up would run outside the sandbox on files that an agent wrote. Review it, or skip it.';

const BEGUN: SetupState = { stage: 'running', command: null, output: '', notes: [] };

/** Readies each worktree before its first turn, with commands that the user has confirmed. */
export class Setup implements Feature {
  readonly project: ProjectSetup;
  readonly #services: Services;
  readonly #stages = new WeakMap<ManagedAgent, Stage>();

  constructor(services: Services, { agents }: { agents: Agents }) {
    this.project = new ProjectSetup(services, agents);
    this.#services = services;
  }

  /** Rejects while `weft.json` cannot be read, or has a command that is not confirmed. */
  async commandsOf(projectId: string): Promise<Commands> {
    const view = await viewCommands(this.#services.projects.get(projectId));
    if (view.fault !== null) throw new Error(view.fault);
    if (view.unconfirmed.length > 0) {
      const names = new Intl.ListFormat('en').format(view.unconfirmed.map((name) => `“${name}”`));
      throw new ProblemError(
        'unconfirmed',
        `You have not confirmed ${names} as weft.json has it now. Review it in the project’s settings.`,
      );
    }
    return view.source === 'proposal' ? NO_COMMANDS : view.commands;
  }

  /** The whole environment for a command that runs on an agent's behalf. */
  async environmentOf({ state: { facts } }: ManagedAgent): Promise<NodeJS.ProcessEnv> {
    const { env, projects } = this.#services;
    return { ...(await env), ...agentVariables(facts, projects.get(facts.projectId)) };
  }

  /** Sets up any worktree of a project. It runs what is in `folder` outside the sandbox. */
  async setUpFolder(projectId: string, options: Omit<FolderSetup, 'root' | 'commands'>) {
    const { path: root } = this.#services.projects.get(projectId);
    await setUpFolder({ ...options, root, commands: await this.commandsOf(projectId) });
  }

  /** Set-up comes before the next turn again. Unless `isApproved`, the user is asked first. */
  async requireAgain(agent: ManagedAgent, { isApproved = false } = {}): Promise<void> {
    await this.#record(agent, isApproved ? 'due' : 'needs-approval');
  }

  async prepare(agent: ManagedAgent, signal: AbortSignal): Promise<void> {
    const { state } = agent;
    const { projectId, workspace } = state.facts;
    const stage = await this.#stageOf(agent);
    if (state.facts.setup) state.show({ setup: null });
    if (stage === 'done') return;
    requireWorkspace(workspace);
    const show = (changes: Partial<SetupState>) =>
      state.show({ setup: { ...(state.facts.setup ?? BEGUN), ...changes } }, { paced: true });
    try {
      const commands = await this.commandsOf(projectId);
      if (stage === 'needs-approval' && commands.setup) {
        throw new ProblemError('unconfirmed', AGENT_FILES);
      }
      const root = this.#services.projects.get(projectId).path;
      const env = await this.environmentOf(agent);
      const folder = workspace.cwd;
      await setUpFolder({ root, folder, commands, env, signal, onProgress: show });
    } catch (error) {
      if (signal.aborted) state.show({ setup: null });
      if (signal.aborted || error instanceof ProblemError) throw error;
      if (state.facts.setup) show({ stage: 'failed' });
      throw new ProblemError('setup', `Set-up failed. ${messageOf(error)}`);
    }
    if (state.facts.setup) show({ stage: 'done' });
    await this.#record(agent, 'done');
  }

  async #stageOf(agent: ManagedAgent): Promise<Stage> {
    const { branch, isFork } = agent.state.facts.workspace;
    if (branch === null) return 'done';
    const stage = this.#stages.get(agent) ?? (await this.#fileOf(agent).read());
    return stage ?? (isFork ? 'needs-approval' : 'due');
  }

  #record(agent: ManagedAgent, stage: Stage) {
    this.#stages.set(agent, stage);
    return this.#fileOf(agent).write(stage);
  }

  #fileOf({ id }: ManagedAgent) {
    return this.#services.store.file(`setup/${id}`, stageSchema);
  }
}
