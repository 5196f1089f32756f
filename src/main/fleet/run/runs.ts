import { thisMachine } from '../../codex/launcher.js';
import { type Size, Terminal } from '../../workspace/terminal.js';
import type { ManagedAgent } from '../agent.js';
import type { Agents } from '../agents.js';
import type { Feature } from '../feature.js';
import { PerAgent } from '../per-agent.js';
import type { Services } from '../services.js';
import type { Setup } from '../setup/setup.js';
import { requireWorkspace } from '../thread-settings.js';
import { locate, openEditor } from './editor.js';
import { Run } from './run.js';

const NO_COMMAND =
  'This project has no run command. Add one in the project’s settings, or as "run" in weft.json.';

const NOT_SET_UP =
  'Its workspace is not set up yet. Wait for set-up, or choose “Run set-up again”.';

/** What the user runs in an agent's workspace: the project, a shell and an editor. */
export class Runs implements Feature {
  readonly #services: Services;
  readonly #agents: Agents;
  readonly #setup: Setup;
  readonly #runs: PerAgent<Run>;
  readonly #terminals = new Map<string, Terminal>();

  constructor(services: Services, { agents, setup }: { agents: Agents; setup: Setup }) {
    this.#services = services;
    this.#agents = agents;
    this.#setup = setup;
    this.#runs = new PerAgent(agents, ({ state }) => new Run(state, services.pacer));
  }

  runOf(id: string): Run {
    return this.#runs.of(this.#agents.get(id));
  }

  async start(id: string): Promise<void> {
    const agent = this.#agents.get(id);
    const [{ run: command }, env] = await Promise.all([
      this.#setup.commandsOf(agent.state.facts.projectId),
      this.#setup.environmentOf(agent),
    ]);
    if (!command) throw new Error(NO_COMMAND);
    if (!(await this.#setup.isReady(agent))) throw new Error(NOT_SET_UP);
    this.#openFolderOf(id);
    await this.runOf(id).start(command, env);
  }

  async openTerminal(id: string, size: Size): Promise<Terminal> {
    const env = await this.#setup.environmentOf(this.#agents.get(id));
    const cwd = this.#openFolderOf(id);
    const earlier = this.#terminals.get(id);
    const terminal = earlier?.isAlive ? earlier : new Terminal({ cwd, env, ...size });
    this.#terminals.set(id, terminal);
    terminal.resize(size);
    return terminal;
  }

  terminal({ id, shellId }: { id: string; shellId: string }): Terminal {
    const terminal = this.#terminals.get(id);
    if (terminal?.id !== shellId) throw new Error('The shell has ended.');
    return terminal;
  }

  async closeTerminal(id: string): Promise<void> {
    const terminal = this.#terminals.get(id);
    await terminal?.close();
    if (this.#terminals.get(id) === terminal) this.#terminals.delete(id);
  }

  async openInEditor(id: string, path?: string, line?: number): Promise<void> {
    const { workspace } = this.#agents.get(id).state.facts;
    requireWorkspace(workspace);
    const file = path ? await locate(workspace.cwd, path) : undefined;
    await openEditor({ folder: workspace.cwd, file, line }, thisMachine(await this.#services.env));
  }

  async release(agent: ManagedAgent): Promise<void> {
    await Promise.all([this.#runs.of(agent).end(), this.closeTerminal(agent.id)]);
  }

  hasWork(): boolean {
    return (
      this.#runs.all().some((run) => run.isRunning) ||
      [...this.#terminals.values()].some((terminal) => terminal.isAlive)
    );
  }

  async close(): Promise<void> {
    await Promise.all(this.#agents.all().map((agent) => this.release(agent)));
  }

  /** Asked just before a process starts, since a closed agent has no tile to end it from. */
  #openFolderOf(id: string) {
    const { closed, workspace } = this.#agents.get(id).state.facts;
    if (closed) throw new Error('This agent is closed. Reopen or restore it first.');
    requireWorkspace(workspace);
    return workspace.cwd;
  }
}
