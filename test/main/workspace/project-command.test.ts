import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runProjectCommand } from '../../../src/main/workspace/project-command.js';
import { descendantsOf, survivorsOf } from '../../support/processes.js';
import { scratchFolder } from '../../support/scripted-codex.js';

const { env } = process;

const sleepersUnder = (pid: number) =>
  descendantsOf(pid).filter(({ command }) => command.startsWith('sleep 60'));

test('gives the exit code and the end of both outputs, and ends what was left behind', async () => {
  const tails: string[] = [];
  const { exitCode, output } = await runProjectCommand(
    'sleep 600 & seq 200000; echo "é $NAME" >&2; echo $!; exit 3',
    {
      cwd: scratchFolder(),
      env: { ...env, NAME: 'x' },
      maxOutputLength: 100,
      onOutput: (tail) => tails.push(tail),
    },
  );
  expect(exitCode).toBe(3);
  expect(output).toMatch(/^(?=.{100}$).*200000\né x\n\d+\n$/s);
  expect(tails.at(-1)).toBe(output);
  const pid = Number(output.trim().split('\n').at(-1));
  await expect.poll(() => survivorsOf([{ pid } as any])).toEqual([]);
});

test('an abort lets it clean up, then kills even what ignores that or has left the group', async () => {
  const cwd = scratchFolder();
  const abort = new AbortController();
  const detached = `node -e 'require("child_process").spawn("sleep", ["602"], { detached: true })'`;
  const running = runProjectCommand(
    `trap 'touch cleaned' TERM; (trap '' TERM; sleep 601) & ${detached} & wait`,
    { cwd, env, signal: abort.signal },
  );
  await expect.poll(() => sleepersUnder(process.pid)).toHaveLength(2);
  const sleepers = sleepersUnder(process.pid);
  abort.abort(new Error('Stopped'));
  await expect(running).rejects.toThrow('Stopped');
  expect(existsSync(join(cwd, 'cleaned'))).toBe(true);
  await expect.poll(() => survivorsOf(sleepers)).toEqual([]);
});

test('nothing outlives a host that is killed', async () => {
  const runner = JSON.stringify(resolve('src/main/workspace/project-command.ts'));
  const program = `import { runProjectCommand } from ${runner};
    await runProjectCommand('sleep 603 & sleep 604', { cwd: '.', env: process.env });`;
  const host = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', program]);
  onTestFinished(() => void host.kill('SIGKILL'));
  await expect.poll(() => sleepersUnder(host.pid!)).toHaveLength(2);
  const sleepers = sleepersUnder(host.pid!);
  host.kill('SIGKILL');
  await expect.poll(() => survivorsOf(sleepers)).toEqual([]);
});
