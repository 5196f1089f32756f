import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { finishesWithin } from './deadline.js';
import { CodexError } from './errors.js';
import { notStarted, planLaunch, thisMachine } from './launcher.js';
import { Orphans } from './orphans.js';
import { Rpc, type RpcOptions } from './rpc.js';
import { versionIn } from './version.js';

export interface ChildOptions extends RpcOptions {
  executable: string;
  /** Arguments that come before `app-server`. */
  executableArgs?: readonly string[];
  cwd: string;
  env?: NodeJS.ProcessEnv;
  /** The wait after each step of a shutdown. */
  shutdownTimeoutMs: number;
  /** Every command stays in the sandbox, and so dies with the child. */
  neverEscalates?: boolean;
  /** Gives up a start that is under way. */
  signal?: AbortSignal;
}

const STDERR_TAIL_LENGTH = 2000;

/** A command that inherited the pipes can hold them open after Codex itself has gone. */
const PIPE_DRAIN_MS = 250;

async function launch({ executable, executableArgs = [], cwd, env }: ChildOptions) {
  const args = [...executableArgs, 'app-server'];
  try {
    const plan = planLaunch(executable, args, thisMachine(env));
    const child = spawn(plan.file, plan.args, {
      cwd,
      env,
      windowsHide: true,
      windowsVerbatimArguments: plan.verbatim,
    });
    await once(child, 'spawn');
    return child;
  } catch (error) {
    if (error instanceof CodexError) throw error;
    throw notStarted(executable, (error as NodeJS.ErrnoException).code);
  }
}

/** One `codex app-server` process. */
export class Child {
  readonly rpc: Rpc;
  /** As Codex gave it in the handshake, if it did. */
  version: string | null = null;
  readonly #process: ChildProcessWithoutNullStreams;
  readonly #gone: Promise<void>;
  readonly #shutdownTimeoutMs: number;
  #stderrTail = '';
  #closing: Promise<void> | undefined;

  /** Resolves after the handshake. Leaves no process behind when it rejects. */
  static async start(options: ChildOptions): Promise<Child> {
    const { signal } = options;
    signal?.throwIfAborted();
    const orphans = options.neverEscalates ? undefined : new Orphans();
    const env = orphans ? { ...(options.env ?? process.env), ...orphans.env } : options.env;
    const child = new Child(await launch({ ...options, env }), options, orphans);
    const abandon = () => child.rpc.fail(new CodexError('refused', 'The start was given up.'));
    signal?.addEventListener('abort', abandon);
    try {
      signal?.throwIfAborted();
      const reply = await child.rpc.request('initialize', {
        clientInfo: { name: 'weft', title: 'Weft', version: '0.1.0' },
        capabilities: { experimentalApi: true, requestAttestation: false },
      });
      child.version = versionIn(reply?.userAgent);
    } catch (error) {
      await child.close();
      throw error;
    } finally {
      signal?.removeEventListener('abort', abandon);
    }
    child.rpc.notify('initialized');
    return child;
  }

  private constructor(
    process: ChildProcessWithoutNullStreams,
    options: ChildOptions,
    orphans?: Orphans,
  ) {
    this.#shutdownTimeoutMs = options.shutdownTimeoutMs;
    this.#process = process;
    const { stdin, stdout, stderr } = this.#process;
    this.rpc = new Rpc(stdout, stdin, options);
    // A broken pipe means that the child is exiting, and the exit says more.
    stdin.on('error', () => {});
    // A signal that could not be sent shows as a shutdown that does not finish.
    process.on('error', () => {});
    stderr.setEncoding('utf8').on('data', (chunk: string) => {
      this.#stderrTail = (this.#stderrTail + chunk).slice(-STDERR_TAIL_LENGTH);
    });
    this.#gone = this.#whenGone(orphans).then((reason) => {
      stdout.destroy();
      stderr.destroy();
      this.rpc.fail(reason);
    });
    // Whoever owns the child calls `close` too, and learns of a failed shutdown there.
    const giveUp = () => void this.close().catch(() => {});
    this.rpc.once('failed', giveUp);
    // A child that lives on with its output closed would leave a turn hanging.
    stdout.once('end', giveUp);
  }

  /** Closes stdin, then sends SIGTERM, then SIGKILL, to this one process only. May be retried. */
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
    this.#closing = undefined;
    throw new CodexError('timeout', `Codex (process ${this.#process.pid}) would not exit.`);
  }

  async #whenGone(orphans?: Orphans): Promise<CodexError> {
    const drained = new Promise((resolve) => this.#process.once('close', resolve));
    await new Promise((resolve) => this.#process.once('exit', resolve));
    if (this.#process.exitCode !== 0) await orphans?.end();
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
