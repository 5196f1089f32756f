import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { finishesWithin } from './deadline.js';
import { CodexError } from './errors.js';
import { Rpc, type RpcLimits } from './rpc.js';

export interface ChildOptions extends RpcLimits {
  executable: string;
  /** Arguments that come before `app-server`. */
  executableArgs?: readonly string[];
  cwd: string;
  env?: NodeJS.ProcessEnv;
  /** The wait after each step of a shutdown. */
  shutdownTimeoutMs: number;
}

const STDERR_TAIL_LENGTH = 2000;

/** A command that inherited the pipes can hold them open after Codex itself has gone. */
const PIPE_DRAIN_MS = 250;

/** One `codex app-server` process. */
export class Child {
  readonly rpc: Rpc;
  readonly #process: ChildProcessWithoutNullStreams;
  readonly #gone: Promise<void>;
  readonly #shutdownTimeoutMs: number;
  #stderrTail = '';
  #closing: Promise<void> | undefined;

  /** Resolves after the handshake. Leaves no process behind when it rejects. */
  static async start(options: ChildOptions): Promise<Child> {
    const child = new Child(options);
    try {
      await child.rpc.request('initialize', {
        clientInfo: { name: 'weft', title: 'Weft', version: '0.1.0' },
        capabilities: { experimentalApi: true, requestAttestation: false },
      });
    } catch (error) {
      await child.close();
      throw error;
    }
    child.rpc.notify('initialized');
    return child;
  }

  private constructor(options: ChildOptions) {
    const { executable, executableArgs = [], cwd, env } = options;
    this.#shutdownTimeoutMs = options.shutdownTimeoutMs;
    this.#process = spawn(executable, [...executableArgs, 'app-server'], {
      cwd,
      env,
      windowsHide: true,
    });
    const { stdin, stdout, stderr } = this.#process;
    this.rpc = new Rpc(stdout, stdin, options);
    // A broken pipe means that the child is exiting, and the exit says more.
    stdin.on('error', () => {});
    stderr.setEncoding('utf8').on('data', (chunk: string) => {
      this.#stderrTail = (this.#stderrTail + chunk).slice(-STDERR_TAIL_LENGTH);
    });
    this.#gone = this.#whenGone(executable).then((reason) => {
      stdout.destroy();
      stderr.destroy();
      this.rpc.fail(reason);
    });
    // Whoever owns the child calls `close` too, and learns of a failed shutdown there.
    this.rpc.once('failed', () => void this.close().catch(() => {}));
  }

  /** Closes stdin, then sends SIGTERM, then SIGKILL, to this one process only. */
  close(): Promise<void> {
    return (this.#closing ??= this.#shutDown());
  }

  async #shutDown() {
    this.#process.stdin.end();
    for (const signal of [undefined, 'SIGTERM', 'SIGKILL'] as const) {
      if (signal) this.#process.kill(signal);
      if (await finishesWithin(this.#shutdownTimeoutMs, this.#gone)) return;
    }
    if (this.#process.exitCode !== null || this.#process.signalCode !== null) return this.#gone;
    throw new CodexError('timeout', `Codex (process ${this.#process.pid}) would not exit.`);
  }

  async #whenGone(executable: string): Promise<CodexError> {
    const drained = new Promise((resolve) => this.#process.once('close', resolve));
    try {
      await once(this.#process, 'exit');
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      return new CodexError(
        'not-installed',
        `Codex could not be started from ${executable} (${code}).`,
      );
    }
    await finishesWithin(PIPE_DRAIN_MS, drained);
    const { exitCode, signalCode } = this.#process;
    const how = signalCode ? `was killed by ${signalCode}` : `exited with code ${exitCode}`;
    const lastWords = stripVTControlCharacters(this.#stderrTail).trim().split('\n').at(-1);
    return new CodexError(
      'exited',
      `Codex ${how}${exitCode && lastWords ? `: ${lastWords}` : '.'}`,
    );
  }
}
