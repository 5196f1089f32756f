import { type ChildProcessWithoutNullStreams, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { createRequire } from 'node:module';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { MAX_TERMINAL_INPUT } from '../../shared/run.js';
import { Scrollback } from './scrollback.js';

const SCROLLBACK_LENGTH = 1_048_576;

export interface Size {
  columns: number;
  rows: number;
}

export interface ShellOptions extends Size {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

function usersShell(env: NodeJS.ProcessEnv) {
  if (process.platform === 'win32') {
    const system = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32');
    return { file: join(system, 'WindowsPowerShell', 'v1.0', 'powershell.exe'), args: ['-NoLogo'] };
  }
  const file = env.SHELL || userInfo().shell || '/bin/sh';
  // Terminals on macOS start login shells, and users' start-up files count on it.
  return { file, args: process.platform === 'darwin' ? ['-l'] : [] };
}

/** The user's shell on a pseudo-terminal. */
export class Terminal {
  readonly id = randomUUID();
  readonly output = new Scrollback(SCROLLBACK_LENGTH);
  readonly #keeper: ChildProcessWithoutNullStreams;
  readonly #gone: Promise<unknown>;

  constructor({ cwd, env, columns, rows }: ShellOptions) {
    const keeper = fork(createRequire(import.meta.url).resolve('./pty-keeper.cjs'), {
      silent: true,
      execArgv: [],
      // Out of reach of the Ctrl+C that ends `weft serve`, so that it can end its shell in order.
      detached: true,
    }) as ChildProcessWithoutNullStreams;
    const show = (text: string) => this.output.append(text);
    const showFault = (text: string) => show(text.replaceAll('\n', '\r\n'));
    keeper.stdout
      .setEncoding('utf8')
      .on('data', show)
      .on('close', () => this.output.end());
    keeper.stderr.setEncoding('utf8').on('data', showFault);
    // Keys may still be on their way when the shell exits.
    keeper.stdin.on('error', () => {});
    this.#gone = new Promise((resolve) => keeper.on('exit', resolve).on('error', resolve));
    keeper.send({
      ...usersShell(env),
      cwd,
      env: { ...env, COLORTERM: 'truecolor' },
      columns,
      rows,
    });
    this.#keeper = keeper;
  }

  get isAlive(): boolean {
    return this.#keeper.connected;
  }

  write(text: string): void {
    if (this.#keeper.stdin.writableLength > MAX_TERMINAL_INPUT) {
      throw new Error('The terminal’s program has stopped reading. Wait, or start a new shell.');
    }
    this.#keeper.stdin.write(text);
  }

  resize({ columns, rows }: Size): void {
    if (this.isAlive) this.#keeper.send({ columns, rows });
  }

  /** Hangs up, as closing a terminal's window does. Resolves once the shell is gone. */
  async close(): Promise<void> {
    if (this.isAlive) this.#keeper.disconnect();
    await this.#gone;
  }
}
