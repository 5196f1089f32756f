import { expect, test } from 'vitest';
import { testFleet } from '../../support/fleet.js';

test('the closed agents of a project that is no longer trusted keep no host from starting', async () => {
  const t = await testFleet();
  const ids = [await t.finish('own'), await t.finish('shared', { worktree: false })];
  for (const id of ids) await t.api.agents.close({ id });
  await t.api.projects.forget({ id: t.project.id });

  const trustedAgain = await t.restart();
  for (const id of ids) await trustedAgain.say(id, 'again');
  expect(trustedAgain.fleet.summary.state.notices).toEqual([]);
});
