import { expect, test } from 'vitest';
import { testFleet } from '../../support/fleet.js';

test('no two agents hold the same ports, and a removed one gives its own back', async () => {
  const t = await testFleet();
  const portOf = (id: string) => t.fleet.agents.get(id).state.facts.workspace.port;
  const ids = await Promise.all(['A', 'B', 'C'].map((prompt) => t.finish(prompt)));
  expect(ids.map(portOf).toSorted((a, b) => a - b)).toEqual([20_000, 20_010, 20_020]);

  const freed = portOf(ids[1]);
  await t.api.removal.remove({ id: ids[1] });
  expect(portOf(await t.finish('D'))).toBe(freed);

  await t.api.removal.restore({ id: ids[1] });
  expect(portOf(ids[1])).toBe(20_030);
});
