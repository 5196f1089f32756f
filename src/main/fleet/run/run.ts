import pLimit from 'p-limit';
import { messageOf } from '../../../shared/errors.js';
import type { RunState } from '../../../shared/run.js';
import { runProjectCommand } from '../../workspace/project-command.js';
import type { AgentState } from '../agent-state.js';
import { Feed } from '../feed.js';
import type { Pacer } from '../pacer.js';
import { printedUrl } from './printed-url.js';

const MAX_OUTPUT_LENGTH = 16_384;

/** One agent's `run` command. It is no child of Codex's, so Stop leaves it alone. */
export class Run {
  readonly output: Feed<string, never>;
  readonly #state: AgentState;
  readonly #oneAtATime = pLimit(1);
  #tail = '';
  #current: { abort: AbortController; ended: Promise<void> } | undefined;

  constructor(state: AgentState, pacer: Pacer) {
    this.#state = state;
    this.output = new Feed(pacer, () => Promise.resolve(() => this.#tail));
  }

  get isRunning(): boolean {
    return this.#state.facts.run?.ending === null;
  }

  /** The earlier run has let go of its port before this one begins. */
  start(command: string, env: NodeJS.ProcessEnv): Promise<void> {
    return this.#oneAtATime(async () => {
      await this.#endCurrent();
      const abort = new AbortController();
      this.#current = { abort, ended: this.#follow(command, env, abort.signal) };
    });
  }

  /** Resolves once its processes are gone. */
  end(): Promise<void> {
    return this.#oneAtATime(async () => {
      await this.#endCurrent();
      this.#state.show({ run: null });
    });
  }

  async #endCurrent() {
    this.#current?.abort.abort();
    await this.#current?.ended;
    this.#showOutput('');
  }

  #showOutput(tail: string) {
    this.#tail = tail;
    this.output.reset();
  }

  async #follow(command: string, env: NodeJS.ProcessEnv, signal: AbortSignal) {
    const { cwd, port } = this.#state.facts.workspace;
    let run: RunState = { command, url: `http://localhost:${port}/`, ending: null };
    const show = (changes: Partial<RunState>) =>
      this.#state.show({ run: (run = { ...run, ...changes }) });
    let printed: URL | undefined;
    const isOwn = (url?: URL) => url?.port === String(port);
    const onOutput = (tail: string) => {
      this.#showOutput(tail);
      // Later addresses are mostly those of requests in its log.
      const url = isOwn(printed) ? undefined : printedUrl(tail, port);
      if (url && (!printed || isOwn(url))) show({ url: (printed = url).href });
    };
    show({});
    try {
      const options = { cwd, env, signal, onOutput, maxOutputLength: MAX_OUTPUT_LENGTH };
      const { exitCode } = await runProjectCommand(command, options);
      show({ ending: exitCode === null ? 'Was killed' : `Exited with code ${exitCode}` });
    } catch (error) {
      if (!signal.aborted) show({ ending: messageOf(error) });
    }
  }
}
