import { existsSync } from 'node:fs';
import { z } from 'zod';
import { messageOf } from '../../../shared/errors.js';
import type { SetupState } from '../../../shared/setup.js';
import type { StateFile } from '../../store/store.js';
import { setUpFolder, stepsOf } from '../../workspace/set-up-folder.js';
import type { ManagedAgent } from '../agent.js';
import { ProblemError } from '../problems.js';
import type { Services } from '../services.js';
import { requireWorkspace } from '../thread-settings.js';
import { commandEnvironment, confirmedCommands } from './commands.js';

/** `needs-approval`: it is due, but would run on files that an agent wrote. */
const stageSchema = z.enum(['due', 'needs-approval', 'done']);
type Stage = z.infer<typeof stageSchema>;

const AGENT_FILES = 'Set-up would run outside the sandbox, on files that an agent wrote.';
const BEGUN: SetupState = { isRunning: true, command: null, output: '', notes: [], fault: null };
const SKIPPED = Symbol('skipped');

/** The set-up of one agent's worktree. */
export class AgentSetup {
  readonly #agent: ManagedAgent;
  readonly #services: Services;
  readonly #file: StateFile<Stage>;
  #stage: Promise<Stage> | undefined;
  #job: { abort: AbortController; done: Promise<void> } | undefined;

  constructor(agent: ManagedAgent, services: Services) {
    this.#agent = agent;
    this.#services = services;
    this.#file = services.store.file(`setup/${agent.id}`, stageSchema);
  }

  get isUnderWay(): boolean {
    return this.#job !== undefined;
  }

  async stage(): Promise<Stage> {
    const { branch, isFork } = this.#agent.state.facts.workspace;
    if (branch === null) return 'done';
    const first = isFork ? 'needs-approval' : 'due';
    return (this.#stage ??= this.#file.read().then((stage) => stage ?? first));
  }

  record(stage: Stage): Promise<void> {
    this.#stage = Promise.resolve(stage);
    return this.#file.write(stage);
  }

  /** Does what is due, or joins the run that is under way. */
  async finish(signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    const { abort, done } = (this.#job ??= this.#begin());
    const stop = () => abort.abort();
    signal?.addEventListener('abort', stop);
    await done.finally(() => signal?.removeEventListener('abort', stop));
  }

  /** A turn that waits for it begins. */
  async skip(): Promise<void> {
    await this.end(SKIPPED);
    await this.record('done');
    this.#agent.state.show({ setup: null });
  }

  /** Resolves once its processes are gone. It stays due. */
  async end(reason?: symbol): Promise<void> {
    this.#job?.abort.abort(reason);
    await this.#job?.done.catch(() => {});
  }

  #begin() {
    const abort = new AbortController();
    return { abort, done: this.#attempt(abort.signal).finally(() => (this.#job = undefined)) };
  }

  async #attempt(signal: AbortSignal) {
    const { state } = this.#agent;
    const { activity } = state.facts;
    state.show({ setup: null });
    // A worktree that is checked out again has lost all that set-up made.
    if (!existsSync(state.facts.workspace.cwd)) await this.record('needs-approval');
    if ((await this.stage()) === 'done') return;
    try {
      await this.#run(signal);
      await this.record('done');
      const { notes } = state.facts.setup ?? BEGUN;
      state.show({ setup: notes.length > 0 ? { ...BEGUN, isRunning: false, notes } : null });
    } catch (error) {
      if (signal.aborted || error instanceof ProblemError) {
        state.show({ setup: null });
        if (signal.reason === SKIPPED) return;
        throw error;
      }
      const fault = `Set-up failed. ${messageOf(error)}`;
      this.#show({ isRunning: false, fault });
      throw new ProblemError('setup', fault);
    } finally {
      state.show({ activity });
    }
  }

  async #run(signal: AbortSignal) {
    const { projectId, workspace } = this.#agent.state.facts;
    const project = this.#services.projects.get(projectId);
    requireWorkspace(workspace);
    const commands = await confirmedCommands(project);
    const isAllowed = (await this.stage()) !== 'needs-approval';
    await setUpFolder({
      root: project.path,
      folder: workspace.cwd,
      commands,
      env: await commandEnvironment(this.#agent, this.#services),
      copyOnly: !isAllowed,
      signal,
      onProgress: (changes) => this.#show(changes),
    });
    if (isAllowed || stepsOf(workspace.cwd, commands).length === 0) return;
    throw new ProblemError('unconfirmed', AGENT_FILES);
  }

  #show(changes: Partial<SetupState>) {
    const { state } = this.#agent;
    const setup = { ...(state.facts.setup ?? BEGUN), ...changes };
    state.show({ setup, activity: 'Setting up the worktree' }, 'paced');
  }
}
