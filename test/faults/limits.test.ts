import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, say } from '../../src/main/demo/script.js';
import * as limits from '../../src/shared/limits.js';
import { stall, testFleet } from '../support/fleet.js';
import { writeFiles } from '../support/repository.js';

test('a prompt at the limit arrives whole, and what is past a limit is refused by name', async () => {
  const heard: number[] = [];
  const t = await testFleet(async function* ({ prompt, signal }) {
    heard.push(prompt.length);
    yield say(stall('Busy', signal));
  });
  const { api } = t;
  const id = await t.start('é'.repeat(limits.MAX_PROMPT_LENGTH));
  await expect.poll(() => heard).toEqual([limits.MAX_PROMPT_LENGTH]);
  await expect.poll(() => t.agent(id).activity).toBe('Busy');

  const tooLong = 'x'.repeat(limits.MAX_PROMPT_LENGTH + 1);
  await api.fleet.saveDraft({ key: id, text: tooLong });
  await expect(api.agents.send({ id, text: tooLong })).rejects.toThrow('save it as a file');
  expect(t.fleet.summary.state.drafts[id]).toHaveLength(tooLong.length);

  const images = Array.from({ length: limits.MAX_IMAGES + 1 }, () => `${'0'.repeat(64)}.png`);
  await expect(api.agents.send({ id, text: 'x', images })).rejects.toThrow('at most 20 images');
  const title = 'x'.repeat(limits.MAX_TITLE_LENGTH + 1);
  await expect(api.agents.rename({ id, title })).rejects.toThrow('at most 200 characters');

  const sends = Array.from({ length: limits.MAX_QUEUED_PROMPTS + 5 }, (_, at) =>
    api.agents.send({ id, text: `Then ${at}` }),
  );
  const refusals = (await Promise.allSettled(sends)).filter((each) => each.status === 'rejected');
  expect(refusals).toHaveLength(5);
  expect(refusals[0].reason.message).toContain(String(limits.MAX_QUEUED_PROMPTS));
});

test('agents that are asked for at once stop at the limit, and closing one makes room', async () => {
  const t = await testFleet(async function* ({ signal }) {
    yield say(stall('Busy', signal));
  });
  await t.api.fleet.changeSettings({ maxWorking: 1 });
  const create = () => t.start('Wait', { worktree: false });
  const outcomes = await Promise.allSettled(
    Array.from({ length: limits.MAX_OPEN_AGENTS + 2 }, create),
  );
  const refusals = outcomes.filter((each) => each.status === 'rejected');
  expect(refusals).toHaveLength(2);
  expect(refusals[0].reason.message).toContain(String(limits.MAX_OPEN_AGENTS));
  await t.api.agents.close({ id: outcomes.findLast((each) => each.status === 'fulfilled').value });
  await create();
});

test('a flood of output leaves only its end, live and in history', async () => {
  const t = await testFleet(async function* () {
    yield run('yes 0123456789 | head -c 50000000; echo the end');
    yield say('Done');
  });
  const id = await t.start('Flood');
  const live = await t.watch(id);
  await t.reaches(id, 'done');
  const stored = await (await t.restart()).items(id);
  for (const items of [live.current.turns[0].items, stored]) {
    const { text } = items.find((item) => item.kind === 'command');
    expect(text.length).toBeLessThanOrEqual(limits.MAX_OUTPUT_LENGTH);
    expect(text.length).toBeGreaterThan(1000);
  }
});

test('no id, key or path in a request leads outside, by dots or by a link', async () => {
  const t = await testFleet();
  const { api } = t;
  const id = await t.finish('Hello');
  const outside = join(t.folder, 'outside');
  writeFiles(outside, { 'private.txt': 'private\n' });
  symlinkSync(outside, join(t.agent(id).cwd, 'link'));
  const { range } = await api.review.changes({ id });

  for (const path of [
    join(outside, 'private.txt'),
    '../../../../outside/private.txt',
    'link/private.txt',
  ]) {
    await expect(api.review.discard({ id, path })).rejects.toThrow('no changes');
    await expect(api.timeline.image({ id, path })).rejects.toThrow();
    await expect(api.composer.image({ name: path })).rejects.toThrow('not an attached image');
    const hunks = await api.review.hunks({ id, range, files: [{ path }] }).catch(() => []);
    expect(hunks.join('')).toBe('');
  }
  await expect(api.fleet.saveDraft({ key: '../../../outside/a', text: 'x' })).rejects.toThrow();
  expect(existsSync(join(outside, 'a.json'))).toBe(false);
  expect(await api.review.patch({ id })).not.toContain('+private');
  await api.review.rewind({ id, turn: 1 });
  expect(readFileSync(join(outside, 'private.txt'), 'utf8')).toBe('private\n');
});
