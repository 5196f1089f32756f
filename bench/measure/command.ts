import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { commandLineFile } from '../../src/main/host/locations.js';
import type { World } from '../../test/e2e/support/app.js';
import { time } from './samples.js';

export type CommandLine = [string, ...string[]];

export const BARE_NODE: CommandLine = [process.execPath, '-e', '0'];

export const weftCommand = (...args: string[]): CommandLine => [
  process.execPath,
  commandLineFile(),
  ...args,
];

/** From the start of the process to its exit. Rejects unless it succeeds. */
export const timeCommand = ({ env, repository }: World, [file, ...args]: CommandLine) =>
  time(() => {
    const running = promisify(execFile)(file, args, { env, cwd: repository, maxBuffer: Infinity });
    running.child.stdin!.end();
    return running;
  });
