import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { MAX_OUTPUT_LENGTH } from '../../shared/limits.js';
import { endProcessTree } from './process-tree.js';

const OUTPUT_INTERVAL_MS = 250;
const LAST_OUTPUT_MS = 200;

/**
 * Leaves a watcher in the command's process group. It reads a pipe from the host, and kills the
 * group when that closes, which happens however the host ends.
 */
const WATCHED = `( (trap '' INT TERM HUP; read _ <&3; kill -KILL 0) & ) >/dev/null 2>&1
exec /bin/sh -c "$1" 3<&- 2>&1`;

export interface CommandOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** Gets the end of the output so far, at most four times a second. */
  onOutput?: (tail: string) => void;
  maxOutputLength?: number;
}

export interface CommandResult {
  /** Null when a signal ended it. */
  exitCode: number | null;
  output: string;
}

function startShell(command: string, { cwd, env }: CommandOptions) {
  return process.platform === 'win32'
    ? spawn(command, {
        cwd,
        env,
        shell: true,
        windowsHide: true,
        stdio: ['ignore', 'pipe', 'pipe'],
      })
    : spawn('/bin/sh', ['-c', WATCHED, 'sh', command], {
        cwd,
        env,
        detached: true,
        stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
      });
}

/**
 * Runs one of a project's commands outside the sandbox. Settles once it has ended along with
 * whatever it started, and rejects only if it cannot start or `signal` aborts.
 */
export async function runProjectCommand(
  command: string,
  options: CommandOptions,
): Promise<CommandResult> {
  const { cwd, signal, onOutput, maxOutputLength = MAX_OUTPUT_LENGTH } = options;
  signal?.throwIfAborted();
  if (!existsSync(cwd)) throw new Error(`The folder ${cwd} is gone.`);
  const shell = startShell(command, options);
  await once(shell, 'spawn');
  const closed = once(shell, 'close');

  let output = '';
  let timer: NodeJS.Timeout | undefined;
  const report = () => {
    clearTimeout(timer);
    timer = undefined;
    onOutput?.(output);
  };
  for (const stream of [shell.stdout, shell.stderr]) {
    stream?.setEncoding('utf8').on('data', (chunk: string) => {
      output = (output + chunk).slice(-maxOutputLength);
      timer ??= setTimeout(report, OUTPUT_INTERVAL_MS);
    });
  }

  await once(shell, 'exit', { signal }).catch(() => endProcessTree(shell));
  shell.stdio[3]?.destroy();
  // A daemon that has left the group may hold the output open for ever.
  await Promise.race([closed, sleep(LAST_OUTPUT_MS)]);
  shell.stdout?.destroy();
  shell.stderr?.destroy();
  if (timer) report();
  signal?.throwIfAborted();
  return { exitCode: shell.exitCode, output };
}
