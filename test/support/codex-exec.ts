import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { pinnedBinary } from '../../src/main/codex/pinned-binary.js';

/** Runs one turn with the real `codex exec`, and returns its thread's id. */
export async function codexExec(cwd: string, env: object, ...args: string[]): Promise<string> {
  const options = { cwd, env: { ...process.env, ...env } };
  const running = promisify(execFile)(pinnedBinary(), ['exec', '--json', ...args], options);
  running.child.stdin!.end();
  const [started] = (await running).stdout.split('\n');
  return JSON.parse(started!).thread_id;
}
