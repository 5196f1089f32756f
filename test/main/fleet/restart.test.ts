import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { say } from '../../../src/main/demo/script.js';
import { inWallOrder } from '../../../src/shared/fleet.js';
import { prependOlder } from '../../../src/shared/timeline.js';
import { codexChildren } from '../../support/processes.js';
import { stall, testFleet } from '../../support/fleet.js';

test('tiles come back with order, title and draft before any child starts', async () => {
  const first = await testFleet(async function* ({ prompt, prompts, signal }) {
    yield say(prompt === 'Slow' ? stall('Half', signal) : prompts.join(' | '));
  });
  const [a, b, c] = [await first.finish('A'), await first.finish('B'), await first.start('Slow')];
  await expect.poll(() => first.agent(c).activity).toBe('Half');
  await first.api.agents.move({ id: c, beforeId: a });
  await first.api.agents.move({ id: a, beforeId: null });
  await first.api.agents.rename({ id: b, title: ' "$(b)" ' });
  await first.api.fleet.saveDraft({ key: a, text: 'Unsent' });

  const t = await first.restart();
  expect(codexChildren()).toEqual([]);
  expect(t.fleet.summary.state.drafts).toEqual({ [a]: 'Unsent' });
  expect(inWallOrder(Object.values(t.fleet.summary.state.agents))).toMatchObject([
    { id: c, status: 'interrupted', problem: { message: expect.stringContaining('Weft quit') } },
    { id: b, status: 'done', title: '"$(b)"' },
    { id: a, status: 'done' },
  ]);
  expect((await t.items(c)).at(-1)).toMatchObject({ text: 'Half', state: 'cut-off' });
  await t.say(c, 'Next');
  expect(t.agent(c).activity).toBe('Slow | Next');
});

test('a prompt that Codex stored just before a crash is not sent again', async () => {
  const first = await testFleet();
  const id = await first.finish('Once');
  const [{ promptId }]: any = await first.items(id);
  await first.fleet.close();
  const file = first.fleet.store.file<any>(`agents/${id}`, z.any());
  const outbox = [{ id: promptId, text: 'Once', attempted: true }];
  await file.write({
    ...(await file.read()),
    outbox,
    inTurn: true,
    hasHistory: false,
    outcome: null,
  });

  const t = await first.open();
  expect(t.agent(id).status).toBe('interrupted');
  await t.say(id, 'Twice');
  expect(await t.texts(id, 'user')).toEqual(['Once', 'Twice']);
});

test('a long thread opens at its end and pages back to its start', async () => {
  const first = await testFleet();
  const prompts = Array.from({ length: 13 }, (_, n) => `Prompt ${n}`);
  const id = await first.start(prompts[0]);
  for (const text of prompts.slice(1)) await first.api.agents.send({ id, text });
  await first.reaches(id, 'done');
  const { current } = await first.watch(id);
  expect(current.turns).toHaveLength(10);
  const older = await first.api.timeline.older({ id, cursor: current.olderCursor! });
  expect(prependOlder(current, older).turns.map(({ items }) => items[0].text)).toEqual(prompts);
});

test('an agent whose history was deleted says so, and can start a new thread', async () => {
  const first = await testFleet();
  const id = await first.finish('Forgotten');
  await first.fleet.close();
  for (const name of readdirSync(first.codexHome)) {
    if (/sessions|sqlite/.test(name)) rmSync(join(first.codexHome, name), { recursive: true });
  }
  const t = await first.open();
  expect(await t.items(id)).toEqual([]);
  expect(t.agent(id)).toMatchObject({ status: 'failed', problem: { cause: 'history-gone' } });
  await t.api.agents.send({ id, text: 'Kept' });
  await t.reaches(id, 'failed');
  await t.api.agents.recover({ id, remedy: 'new-thread' });
  await t.reaches(id, 'done');
  expect(await t.texts(id, 'message')).toEqual(['Kept']);
});

test('a thread that is open elsewhere is left alone, and can be forked', async () => {
  const other = await testFleet();
  const id = await other.finish('Shared');
  await other.fleet.store.flush();
  const t = await other.open();
  await t.api.agents.send({ id, text: 'Mine' });
  await t.reaches(id, 'failed');
  expect(t.agent(id)).toMatchObject({
    problem: { cause: 'open-elsewhere' },
    outbox: [{ text: 'Mine' }],
  });
  await t.api.agents.recover({ id, remedy: 'fork' });
  await t.reaches(id, 'done');
  expect(t.agent(id).activity).toBe('Shared | Mine');
  expect(other.fleet.agents.get(id).isParked).toBe(false);
});

test('a worktree that was deleted by hand is explained and restored', async () => {
  const t = await testFleet();
  const id = await t.finish('One');
  rmSync(t.agent(id).cwd, { recursive: true });
  await t.api.agents.send({ id, text: 'Two' });
  await t.reaches(id, 'failed');
  expect(t.agent(id).problem?.cause).toBe('workspace-missing');
  await t.api.agents.recover({ id, remedy: 'restore-workspace' });
  await t.reaches(id, 'done');
  expect(t.agent(id).activity).toBe('One | Two');
  expect(readFileSync(join(t.agent(id).cwd, 'README.md'), 'utf8')).toBe('# Sample\n');
});

test('a prompt that cannot be saved is refused and never sent', async () => {
  const t = await testFleet();
  const id = await t.finish('One');
  await t.fleet.store.flush();
  const folder = join(t.home, 'state', 'agents');
  rmSync(folder, { recursive: true });
  writeFileSync(folder, 'in the way');
  await expect(t.api.agents.send({ id, text: 'Refused' })).rejects.toThrow(/save/);
  await t.reaches(id, 'failed');
  rmSync(folder);
  await t.say(id, 'Two');
  expect(t.agent(id).activity).toBe('One | Two');
});
