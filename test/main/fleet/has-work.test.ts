import { expect, test } from 'vitest';
import { hitUsageLimit, runOutsideSandbox, say } from '../../../src/main/demo/script.js';
import { echo, testFleet } from '../../support/fleet.js';
import { writeFiles } from '../../support/repository.js';

test('a host with no client stays for an ask and for a pause', async () => {
  const t = await testFleet(async function* ({ prompt }) {
    if (prompt === 'ask') yield runOutsideSandbox('true', 'To try.');
    else yield hitUsageLimit(Math.round(Date.now() / 1000) + 3600);
    yield say('Done');
  });
  const id = await t.start('ask');
  await t.reaches(id, 'needs-you');
  expect(t.fleet.hasWork()).toBe(true);
  await t.api.agents.stop({ id });
  await expect.poll(t.fleet.hasWork).toBe(false);

  await t.api.agents.send({ id, text: 'spend' });
  await expect.poll(() => t.fleet.summary.state.account.pausedUntil).not.toBeNull();
  expect(t.fleet.hasWork()).toBe(true);
  await t.api.account.stayStopped();
  await expect.poll(t.fleet.hasWork).toBe(false);
});

test('it stays for a run, a terminal, and a set-up that no turn waits for', async () => {
  const commands = { setup: 'while [ -e hold ]; do sleep 0.05; done', run: 'sleep 608' };
  const t = await testFleet(echo, { files: { 'weft.json': JSON.stringify(commands) } });
  await t.api.projects.confirm({ id: t.project.id });
  const id = await t.finish('go');
  async function staysFor(begin, end) {
    await begin();
    expect(t.fleet.hasWork()).toBe(true);
    await end();
    await expect.poll(t.fleet.hasWork).toBe(false);
  }

  await staysFor(
    () => t.api.run.start({ id }),
    () => t.api.run.end({ id }),
  );
  await staysFor(
    () => t.fleet.runs.openTerminal(id, { columns: 80, rows: 24 }),
    () => t.fleet.runs.closeTerminal(id),
  );
  writeFiles(t.agent(id).cwd, { hold: '' });
  await staysFor(
    () => t.api.setup.run({ id }),
    () => t.api.setup.skip({ id }),
  );
});
