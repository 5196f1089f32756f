import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratchFolder } from './scripted-codex.js';

export type Action =
  /** The usual result, with these fields changed. */
  | { reply: object }
  | { error: { code: number; message: string } }
  | { send: object }
  | { stdout: string }
  | { stderr: string }
  | { closeStdout: true }
  /** Exits on the next bytes that arrive, without reading the rest. */
  | { exitOnInput: true }
  | { exit: number };

export interface Scenario {
  /** What to do on each method, in place of the usual reply. An empty list never answers. */
  on?: Record<string, Action[]>;
  ignores?: ('stdin' | 'SIGTERM')[];
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export const linesOf = (file: string) =>
  existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];

/** How to start a fake Codex, and what it has seen. Its thread is "thread" and its turn "turn". */
export function fakeCodex(scenario: Scenario = {}) {
  const folder = scratchFolder();
  const file = join(folder, 'scenario.json');
  const log = join(folder, 'log.jsonl');
  writeFileSync(file, JSON.stringify({ ...scenario, log }));
  const seen = (): any[] => linesOf(log).map((line) => JSON.parse(line));
  return {
    folder,
    launch: {
      executable: process.execPath,
      executableArgs: [fileURLToPath(new URL('fake-codex.mjs', import.meta.url)), file],
    },
    seen,
    isRunning: () => seen().some(({ pid }) => pid && isAlive(pid)),
  };
}
