import { expect, test } from 'vitest';
import { findAgent, readTurns } from '../../../src/main/cli/agents/lookup.js';
import { testFleet } from '../../support/fleet.js';

test('a prefix that two agents share is refused, and both are named', () => {
  const fleet: any = { agents: { ab12: { id: 'ab12' }, ab34: { id: 'ab34' } } };
  expect(findAgent(fleet, ' AB3\r').id).toBe('ab34');
  expect(() => findAgent(fleet, 'ab')).toThrow('could be any of ab12, ab34');
});

test('turns are read past the first page of history', async () => {
  const weft = await testFleet();
  const prompts = Array.from({ length: 12 }, (_, at) => `Turn ${at + 1}`);
  const id = await weft.finish(prompts[0]!);
  for (const prompt of prompts.slice(1)) await weft.say(id, prompt);
  const promptsOf = async (count?: number) =>
    (await readTurns(weft.api, id, count)).map(({ items }) => items[0]!.text);
  expect(await promptsOf()).toEqual(prompts);
  expect(await promptsOf(11)).toEqual(prompts.slice(1));
});
