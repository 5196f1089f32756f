import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname } from 'node:path';
import type { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { codeOf } from '../../shared/errors.js';
import { withoutHooks } from './hooks.js';
import { endWithHelpers, spawnTethered } from './tether.js';

export interface GitOptions {
  /** Lets the repository's hooks run. Never for files that an agent may have written. */
  hooks?: boolean;
  stdin?: string | Uint8Array;
  env?: NodeJS.ProcessEnv;
  /** For whatever talks to a remote. Git and its ssh end then, or with Weft, and get no terminal. */
  timeoutMs?: number;
}

/** Git ran and refused. The message is its own. */
export class GitError extends Error {
  readonly exitCode: number | null;

  constructor(message: string, exitCode: number | null) {
    super(message);
    this.exitCode = exitCode;
  }
}

export class GitMissingError extends Error {
  constructor() {
    super('Git was not found. Install it, then restart Weft.');
  }
}

/** For `catch`, where git's refusal is an answer and any other failure is not. */
export function ignoreRefusal(error: unknown): undefined {
  if (!(error instanceof GitError)) throw error;
  return undefined;
}

const TOO_SLOW =
  'Git gave up waiting for the remote. Check the connection, or run the fetch or push in a terminal, and try again.';

const QUITTING = 'Weft quit before the remote had answered.';

const ALWAYS = ['--no-optional-locks', '-c', 'core.fsmonitor=', '-c', 'core.longpaths=true'];

/** `stream/consumers` goes through a Blob, which adds a third to what a short git costs this process. */
function collect(stream: Readable): Buffer[] {
  const chunks: Buffer[] = [];
  stream.on('data', (chunk: Buffer) => chunks.push(chunk));
  return chunks;
}

/** The one place where Weft starts git. */
export class Git {
  readonly #env: Promise<NodeJS.ProcessEnv>;
  readonly #quitting: AbortSignal | undefined;

  /** `quitting` ends the commands that talk to a remote. */
  constructor(env: Promise<NodeJS.ProcessEnv>, quitting?: AbortSignal) {
    this.#env = env;
    this.#quitting = quitting;
  }

  async bytes(folder: string, args: string[], options: GitOptions = {}): Promise<Buffer> {
    if (options.hooks) return this.#run(folder, [], args, options);
    const ask = (query: string[]) =>
      this.#run(folder, [], query, { env: options.env }).then(String, () => '');
    return this.#run(folder, await withoutHooks((await this.#env).PATH, ask), args, options);
  }

  async #run(folder: string, settings: string[], args: string[], options: GitOptions) {
    const { timeoutMs } = options;
    // Starting a process holds this one up, so what is ready for clients and Codex goes out first.
    await setImmediate();
    const child = (timeoutMs === undefined ? spawn : spawnTethered)(
      'git',
      [...ALWAYS, ...settings, '-C', folder, ...args],
      {
        // Windows looks for a program in the working directory first, so that is never `folder`.
        cwd: dirname(process.execPath),
        env: { ...(await this.#env), GIT_TERMINAL_PROMPT: '0', ...options.env },
        windowsHide: true,
      },
    );
    await once(child, 'spawn').catch((error: unknown) => {
      throw codeOf(error) === 'ENOENT' ? new GitMissingError() : error;
    });
    // Git may exit without reading its input, and its exit code then says why.
    child.stdin.on('error', () => {}).end(options.stdin);
    const timeout = timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs);
    const signal = timeout && this.#quitting ? AbortSignal.any([timeout, this.#quitting]) : timeout;
    const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)];
    await Promise.all([
      once(child.stdout, 'end'),
      once(child.stderr, 'end'),
      once(child, 'close', { signal }),
    ]).catch((cause: unknown) => {
      if (!signal?.aborted) throw cause;
      endWithHelpers(child);
      throw new Error(timeout?.aborted ? TOO_SLOW : QUITTING, { cause });
    });
    if (child.exitCode === 0) return Buffer.concat(stdout);
    const ending = child.signalCode ?? `exit code ${child.exitCode}`;
    const reason = Buffer.concat(stderr).toString().trim();
    throw new GitError(reason || `git ${args[0]} ended with ${ending}.`, child.exitCode);
  }

  /** The output without its last line break. */
  async text(folder: string, args: string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(folder, args, options)).toString().replace(/\n$/, '');
  }

  /** The records of a command that was given `-z`. */
  async records(folder: string, args: string[], options?: GitOptions): Promise<string[]> {
    return (await this.bytes(folder, args, options)).toString().split('\0').slice(0, -1);
  }
}
