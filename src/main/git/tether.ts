import {
  type ChildProcess,
  type ChildProcessWithoutNullStreams,
  execFile,
  spawn,
  type SpawnOptionsWithoutStdio,
} from 'node:child_process';
import { dirname } from 'node:path';
import type { Writable } from 'node:stream';

/**
 * Leaves a watcher in the program's process group. If its pipe from the host closes with no line
 * sent, the host has died, and it ends the group in a way that lets git remove its lock files.
 */
const WATCHED = `( (read _ <&3 || kill -TERM 0) & ) >/dev/null 2>&1
exec "$@" 3<&-`;

/** Starts a program in a process group of its own, which does not outlive this process. */
export function spawnTethered(
  program: string,
  args: string[],
  options: SpawnOptionsWithoutStdio,
): ChildProcessWithoutNullStreams {
  // There, Node ends its children as it exits.
  if (process.platform === 'win32') return spawn(program, args, options);
  const child = spawn('/bin/sh', ['-c', WATCHED, 'sh', program, ...args], {
    ...options,
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const tether = (child.stdio[3] as Writable).on('error', () => {});
  // What it has left running on purpose, such as a credential cache, may stay.
  return child.once('exit', () => tether.end('\n'));
}

export function endWithHelpers({ pid, exitCode }: ChildProcess): void {
  if (!pid) return;
  if (process.platform === 'win32') {
    // The `git.exe` on the PATH only starts the real one, which a signal would not reach.
    const options = { cwd: dirname(process.execPath), windowsHide: true };
    if (exitCode === null) execFile('taskkill', ['/pid', `${pid}`, '/t', '/f'], options, () => {});
    return;
  }
  try {
    process.kill(-pid);
  } catch {
    // It has ended already.
  }
}
