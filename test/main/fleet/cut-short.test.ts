import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, runOutsideSandbox, say } from '../../../src/main/demo/script.js';
import { agentRecordSchema } from '../../../src/main/fleet/agent-record.js';
import { EMPTY_TIMELINE, reduceTimeline } from '../../../src/shared/timeline.js';
import { testFleet } from '../../support/fleet.js';
import { repeatTurn } from '../../support/long-thread.js';
import { childRunning } from '../../support/processes.js';
import { writeFiles } from '../../support/repository.js';

test('after a child is killed, a client that watched shows what Codex had stored', async () => {
  const t = await testFleet(async function* () {
    yield say('Before');
    yield run('sleep 4321');
  });
  const id = await t.start('Go');
  const watched = await t.watch(id);
  await expect.poll(() => childRunning('sleep 4321')).toBeDefined();
  // As if the child had died between storing the message and reporting it.
  const [turn] = watched.current.turns;
  const items = turn!.items.filter(({ kind }) => kind !== 'message');
  watched.current = { ...watched.current, turns: [{ ...turn!, items }] };

  process.kill(childRunning('sleep 4321')!, 'SIGKILL');
  await t.reaches(id, 'interrupted');
  const fresh = await t.watch(id);
  expect(fresh.current.turns[0]!.items.map(({ text }) => text)).toContain('Before');
  await expect.poll(() => watched.current).toEqual(fresh.current);
});

test('a request that Stop withdrew reads as cut off later too, and not as denied', async () => {
  const t = await testFleet(async function* () {
    yield runOutsideSandbox('touch marker', 'To write.');
  });
  const id = await t.start('Go');
  await t.reaches(id, 'needs-you');
  await t.api.agents.stop({ id });
  expect((await t.items(id)).at(-1)).toMatchObject({ kind: 'command', state: 'cut-off' });
});

test('a command that ends after later items keeps its place in history', async () => {
  const t = await testFleet(async function* () {
    yield run('until [ -e over ]; do sleep 0.05; done', { yield_time_ms: 250 });
    yield say('It is running.');
  });
  const id = await t.finish('Go');
  const watched = await t.watch(id);
  writeFiles(t.agent(id).cwd, { over: '' });
  await expect.poll(() => watched.current.turns[0]!.items[1]!.state).toBe('done');
  const items = await (await t.restart()).items(id);
  expect(items.map(({ kind }) => kind)).toEqual(['user', 'command', 'message']);
});

test('a prompt that Codex wrote down but did not list before a kill is not sent again', async () => {
  const first = await testFleet();
  const id = await first.finish('Prompt #1');
  await first.fleet.close();
  repeatTurn(first.codexHome, 2);
  const sessions = join(first.codexHome, 'sessions');
  const name = readdirSync(sessions, { recursive: true, encoding: 'utf8' }).toSorted().at(-1)!;
  const [, promptId] = /[^]*"client_id":"(.+?)"/.exec(readFileSync(join(sessions, name), 'utf8'))!;
  const file = first.fleet.store.file(`agents/${id}`, agentRecordSchema);
  const outbox = [{ id: promptId!, text: 'Prompt #2', attempted: true }];
  await file.write({ ...(await file.read())!, outbox, inTurn: true, outcome: null });

  const t = await first.open();
  const watched = await t.watch(id);
  expect(t.agent(id).outbox).toHaveLength(1);
  await t.api.agents.continue({ id });
  await t.reaches(id, 'done');
  const prompts = await t.texts(id, 'user');
  expect(prompts).toEqual(['Prompt #1', 'Prompt #2', 'Continue from where you left off.']);
  await expect.poll(() => watched.current).toEqual((await t.watch(id)).current);
});

test('a turn that is cut short before it has taken its prompt is not shown', () => {
  const started = reduceTimeline(EMPTY_TIMELINE, { type: 'turn-started', turnId: 't' });
  const end = { type: 'turn-ended', turnId: 't', error: null } as const;
  expect(reduceTimeline(started, { ...end, outcome: 'interrupted' }).turns).toEqual([]);
  expect(reduceTimeline(started, { ...end, outcome: 'failed' }).turns).toHaveLength(1);
});
