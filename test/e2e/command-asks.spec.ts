import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { watchFleet } from '../../src/main/cli/agents/mirror.js';
import {
  callFunction,
  callMcp,
  runOutsideSandbox,
  say,
  type Script,
} from '../../src/main/demo/script.js';
import { MCP_CONFIG } from '../support/mcp-config.js';
import { commitFiles } from '../support/repository.js';
import { attach } from './support/app.js';
import { expect } from './support/fixtures.js';
import { gate, test } from './support/shell.js';

const asker: Script = async function* () {
  yield runOutsideSandbox('echo ran >> marker # \u001b[2K\u200bx', 'It \u001b[8mmust.');
  yield say('Finished \u001b[2J.');
};

test('on a terminal, trust and approvals are put to the user', async ({ newShell }) => {
  const { onTerminal, json, repository } = await newShell(asker);
  commitFiles(repository, { 'weft.json': '{"setup": "echo ready"}' });
  const declined = onTerminal('run', 'Ask');
  await declined.answer('Trust this folder? [y/N]', '');
  expect(await declined.exitCode).toBe(2);

  const terminal = onTerminal('run', 'Ask');
  await terminal.answer('Trust this folder? [y/N]', 'y');
  await terminal.shows('setup: echo ready');
  await terminal.answer('Confirm them? [y/N]', 'yes');
  await terminal.shows('Agent ');
  await terminal.shows('│ echo ran >> marker # <U+001B>[2K<U+200B>x');
  await terminal.answer('Choose 1-', '');
  await terminal.answer('Choose 1-', '1');
  expect(await terminal.exitCode).toBe(0);

  expect(terminal.screen().split('Finished <U+001B>[2J.')).toHaveLength(2);
  for (const sequence of ['[2K', '[8m', '[2J']) {
    expect(terminal.screen()).not.toContain(`\u001b${sequence}`);
  }
  const [{ cwd }] = await json('ls');
  expect(readFileSync(join(cwd, 'marker'), 'utf8')).toBe('ran\n');
  const list = onTerminal('ls');
  await list.shows('\u001b[32mdone');
});

test('questions and forms are answered on a terminal', async ({ newShell }) => {
  const outputs: string[] = [];
  const options = ['Tea', 'Coffee'].map((label) => ({ label, description: 'Hot.' }));
  const questions = ['first', 'second'].map((id) => ({
    id,
    header: id,
    question: 'Which?',
    options,
  }));
  const script: Script = async function* () {
    outputs.push(yield callFunction('request_user_input', { questions }));
    outputs.push(yield callMcp('shop', 'order'));
    yield say('Done.');
  };
  const { onTerminal, env } = await newShell(script, { config: MCP_CONFIG });
  appendFileSync(join(env.CODEX_HOME!, 'config.toml'), 'default_mode_request_user_input = true\n');

  const terminal = onTerminal('run', '--trust', 'Ask');
  await terminal.shows('2. Coffee: Hot.');
  await terminal.answer('your own answer: ', '2');
  await terminal.shows('2. Coffee: Hot.');
  await terminal.answer('your own answer: ', 'Water');
  for (const count of ['11', '']) {
    await terminal.answer('Choose 1-2: ', '1');
    for (const [label, line] of [
      ['Name', 'Shirts'],
      ['Count', count],
      ['Gift wrap', '1'],
      ['Size', '2'],
    ]) {
      await terminal.shows(`\n${label}`);
      await terminal.answer(': \u001b[', line!);
    }
    if (count) await terminal.shows('at most 10');
  }

  expect(await terminal.exitCode).toBe(0);
  expect(outputs[0]).toMatch(/"first":\{"answers":\["Coffee"\]/);
  expect(outputs[0]).toMatch(/"second":\{"answers":\["Water"\]/);
  const content = /"content":(\{.*?\})/.exec(outputs[1]!.replaceAll('\\', ''))![1]!;
  expect(JSON.parse(content)).toEqual({ name: 'Shirts', gift: true, size: 'large' });
});

test('at a question, Ctrl+C stops the agent and Ctrl+D leaves it waiting', async ({ newShell }) => {
  let typing = gate();
  const { onTerminal, json } = await newShell(async function* (turn) {
    await typing.opened;
    yield* asker(turn);
  });
  for (const [key, code, status] of [
    ['\u0003', 1, 'stopped'],
    ['\u0004', 3, 'needs-you'],
  ] as const) {
    typing = gate();
    const terminal = onTerminal('run', '--trust', 'Ask');
    // What is typed before the question must not answer it.
    await terminal.answer('Agent ', '1');
    await terminal.shows('\n1\r\n');
    typing.open();
    await terminal.shows('Choose 1-');
    terminal.type(key);
    expect(await terminal.exitCode).toBe(code);
    const agent = (await json('ls')).at(-1);
    expect(agent.status).toBe(status);
    expect(existsSync(join(agent.cwd, 'marker'))).toBe(false);
  }
});

test('two clients see one ask, and only one answer counts', async ({ newShell }) => {
  const { weft, onTerminal, home } = await newShell(asker);
  const left = await weft('run', '--trust', 'Ask');
  expect(left).toEqual({ code: 3, stdout: '', stderr: expect.stringContaining('inbox') });
  const terminal = onTerminal('run', 'Ask again');
  await terminal.shows('Choose 1-');

  const apis = [await attach(home), await attach(home)];
  const mirrors = await Promise.all(apis.map(watchFleet));
  const agents = Object.values(mirrors[0]!.state.agents);
  expect((await weft('wait', ...agents.map(({ id }) => id))).code).toBe(3);
  for (const { id, asks, cwd } of agents) {
    const answer = { id, askId: asks[0]!.id, answer: { choiceId: 'allow' } };
    const outcomes = await Promise.allSettled(apis.map((api) => api.agents.answer(answer)));
    expect(outcomes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
    for (const mirror of mirrors) await mirror.until((it) => it.agents[id]!.status === 'done');
    expect(readFileSync(join(cwd, 'marker'), 'utf8')).toBe('ran\n');
  }

  await expect(() => expect(mirrors[0]!.state).toEqual(mirrors[1]!.state)).toPass();
  await terminal.shows('answered elsewhere');
  expect(await terminal.exitCode).toBe(0);
});
