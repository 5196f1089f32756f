import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  addFile,
  callFunction,
  callMcp,
  runOutsideSandbox,
  say,
  type Step,
} from '../../../src/main/demo/script.js';
import { testFleet } from '../../support/fleet.js';
import { MCP_CONFIG } from '../../support/mcp-config.js';

/** An agent on the real Codex that takes one step, which asks, and then says what came of it. */
async function asking(step: Step, { config = '', features = '', ...options }: any = {}) {
  const fleet = await testFleet(
    async function* () {
      yield say(yield step);
    },
    { config },
  );
  appendFileSync(join(fleet.codexHome, 'config.toml'), features);
  const id = await fleet.start('Ask', options);
  await fleet.reaches(id, 'needs-you');
  const { cwd, asks } = fleet.agent(id);
  const answer = (given) => fleet.api.agents.answer({ id, askId: asks[0].id, answer: given });
  async function outcomeOf(given) {
    await answer(given);
    await fleet.reaches(id, 'done');
    return (await fleet.texts(id, 'message')).at(-1);
  }
  return { cwd, ask: asks[0], answer, outcomeOf };
}

test('a command runs only once it is allowed', async () => {
  const { cwd, ask, outcomeOf } = await asking(runOutsideSandbox('touch made', 'To make it.'));
  expect(ask).toMatchObject({ command: 'touch made', reason: 'To make it.', cwd: null });
  expect(existsSync(join(cwd, 'made'))).toBe(false);
  await outcomeOf({ choiceId: 'allow' });
  expect(existsSync(join(cwd, 'made'))).toBe(true);
});

test('an edit by a read-only agent shows its diff, and is made once allowed', async () => {
  const { cwd, ask, outcomeOf } = await asking(addFile('a.txt', 'hi'), { access: 'read-only' });
  expect(ask).toMatchObject({ files: [{ path: 'a.txt', diff: expect.stringContaining('+hi') }] });
  await outcomeOf({ choiceId: 'allow' });
  expect(readFileSync(join(cwd, 'a.txt'), 'utf8')).toBe('hi\n');
});

test('a request for more access names it, and Codex learns what was granted', async () => {
  const request = { reason: 'To fetch.', permissions: { network: { enabled: true } } };
  const { ask, outcomeOf } = await asking(callFunction('request_permissions', request), {
    features: 'request_permissions_tool = true\n',
  });
  expect(ask).toMatchObject({ reason: 'To fetch.', access: ['use the network'] });
  expect(await outcomeOf({ choiceId: 'allow' })).toMatch(/network\W+enabled\W+true/);
});

test('the reply to a question reaches the model', async () => {
  const options = ['Tea', 'Coffee'].map((label) => ({ label, description: 'Hot.' }));
  const questions = [{ id: 'drink', header: 'Drink', question: 'Which?', options }];
  const { ask, outcomeOf } = await asking(callFunction('request_user_input', { questions }), {
    planning: true,
  });
  expect(ask).toMatchObject({ questions: [{ text: 'Which?', options }] });
  expect(await outcomeOf({ replies: { drink: 'Water' } })).toContain('Water');
});

test('a call to an MCP tool shows its arguments before it is allowed', async () => {
  const { ask, outcomeOf } = await asking(callMcp('shop', 'add', { a: 1, b: 2 }), {
    config: `${MCP_CONFIG}default_tools_approval_mode = "prompt"\n`,
  });
  expect(ask).toMatchObject({ title: expect.stringMatching(/^shop: .*add/) });
  expect(JSON.parse((ask as any).command)).toEqual({ a: 1, b: 2 });
  expect(await outcomeOf({ choiceId: 'allow' })).toContain('The sum is 3');
});

test('an MCP form stays open after a bad reply, and its server gets typed values', async () => {
  const { ask, answer, outcomeOf } = await asking(callMcp('shop', 'order'), { config: MCP_CONFIG });
  expect((ask as any).fields.map(({ label, type }) => `${label}: ${type}`).toSorted()).toEqual([
    'Count: number',
    'Gift wrap: boolean',
    'Name: text',
    'Size: choice',
  ]);
  await expect(answer({ replies: { count: '2' } })).rejects.toThrow('“Name” needs an answer.');
  const replies = { name: 'Shirts', count: '2', size: 'large', gift: 'true' };
  await expect(answer({ replies: { ...replies, count: '11' } })).rejects.toThrow('at most 10');

  const [{ text }] = JSON.parse(/\{.*\}/s.exec((await outcomeOf({ replies }))!)![0]).content;
  expect(JSON.parse(text).content).toEqual({ name: 'Shirts', count: 2, size: 'large', gift: true });
});
