import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { run, say } from '../../../src/main/demo/script.js';
import { testFleet } from '../../support/fleet.js';
import { childRunning, survivorsOf } from '../../support/processes.js';

/** Looks like a sandbox for `home` whose parent has died. Tells whether it still lives. */
function stuckSandbox(home: string) {
  const start =
    '(exec -a "bwrap --die-with-parent --bind $0/worktrees/a" sleep 600) >&- 2>&- & echo $!';
  const pid = Number(execFileSync('bash', ['-c', start, home]));
  const isAlive = () => survivorsOf([{ pid, parent: 1, command: '' }]).length > 0;
  onTestFinished(() => {
    if (isAlive()) process.kill(pid);
  });
  return isAlive;
}

test.runIf(process.platform === 'linux')('only a stuck sandbox of ours is ended', async () => {
  const t = await testFleet(async function* () {
    yield run('sleep 8765', { yield_time_ms: 250 });
    yield say('It is running.');
  });
  const id = await t.finish('Go');
  await expect.poll(() => childRunning('sleep 8765')).toBeDefined();
  const [foreignLives, oursLives] = [stuckSandbox(`${t.home}-other`), stuckSandbox(t.home)];
  await t.say(id, 'Again');
  await expect.poll(oursLives).toBe(false);
  expect(foreignLives()).toBe(true);
  expect((await t.items(id)).find(({ kind }) => kind === 'command')!.state).toBe('running');
});
