import { randomBytes } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { run, say } from '../../src/main/demo/script.js';
import { Git } from '../../src/main/git/git.js';
import { codexDifference } from '../../src/main/workspace/codex-folder.js';
import { readWeftJson } from '../../src/main/workspace/weft-json.js';
import { MAX_COMMENTS } from '../../src/shared/review.js';
import { follow, testFleet } from '../support/fleet.js';
import { PICTURE } from '../support/picture.js';
import { writeFiles } from '../support/repository.js';
import { scratchFolder } from '../support/scripted-codex.js';

const times = <T>(length: number, make: (at: number) => T) =>
  Array.from({ length }, (_, at) => make(at));

const bytesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => statSync(join(folder, name), { throwIfNoEntry: false }))
    .reduce((sum, stats) => sum + (stats?.isFile() ? stats.size : 0), 0);

/** Each does `size` tenths of a large job. */
const JOBS = {
  prompt: (t, size) => t.finish('word '.repeat(size * 20_000)),
  async attachment(t, size) {
    const image = Buffer.concat([Buffer.from(PICTURE, 'base64'), randomBytes(size * 500_000)]);
    const { name } = await t.api.composer.attach({ base64: image.toString('base64') });
    await t.finish('Look', { images: [name] });
  },
  output: (t, size) => t.finish(`seq ${size * 1000}`),
  async diff(t, size) {
    const id = await t.finish('Edit');
    const files = times(size * 30, (at) => [`${at}.txt`, `${at}\n`.repeat(100)]);
    writeFiles(t.agent(id).cwd, Object.fromEntries(files));
    return t.api.review.patch({ id });
  },
  agents: (t, size) => Promise.all(times(size, () => t.finish('One of many', { worktree: false }))),
};

// Time is too noisy to assert on, so this counts what it is spent on.
test('ten times the input costs at most about ten times the traffic, storage and processes', async () => {
  const t = await testFleet(async function* ({ prompt }) {
    if (prompt.startsWith('seq')) yield run(prompt);
    yield say('Done');
  });
  let sent = 0;
  const count = (state, event) => ((sent += JSON.stringify(event ?? '').length), state);
  await follow((options) => t.api.fleet.watch(undefined, options), count);
  using git = vi.spyOn(Git.prototype, 'bytes');
  const read = () => ({ sent, stored: bytesIn(t.home), processes: git.mock.calls.length });
  async function costOf(job: () => Promise<unknown>) {
    const [before, earlier] = [read(), t.fleet.agents.all().length];
    count(null, await job());
    for (const { id } of t.fleet.agents.all().slice(earlier)) {
      count(null, await t.items(id));
      await t.api.review.refresh({ id });
    }
    await t.fleet.store.flush();
    return Object.entries(read()).map(([name, now]) => ({ name, cost: now - before[name] }));
  }
  for (const [kind, job] of Object.entries(JOBS)) {
    const small = await costOf(() => job(t, 1));
    for (const [at, { name, cost }] of (await costOf(() => job(t, 10))).entries()) {
      expect(cost / small[at].cost, `${name} for ${kind}`).toBeLessThan(15);
    }
  }
});

test('a diff is drawn up to its limits, and is a plain row past them', async () => {
  const t = await testFleet();
  const id = await t.finish('Edit');
  writeFiles(t.agent(id).cwd, {
    'bytes-at': `${'x'.repeat(4 * 2 ** 20 - 1)}\n`,
    'bytes-past': `${'x'.repeat(4 * 2 ** 20)}\n`,
    'lines-at': 'x\n'.repeat(20_000),
    'lines-past': 'x\n'.repeat(20_001),
  });
  const { files } = await t.api.review.changes({ id });
  expect(files.map(({ plain }) => plain)).toEqual([null, 'binary', null, 'large']);
});

const long = (length: number) => 'x'.repeat(length + 1);

test('each of the smaller limits refuses by name', async () => {
  const t = await testFleet();
  const { api } = t;
  const id = await t.finish('Hello');
  const { tree } = await t.fleet.review.checkpoint(t.fleet.agents.get(id));
  const folder = scratchFolder();
  const weftJson = (value: object) => {
    writeFiles(folder, { 'weft.json': JSON.stringify(value) });
    return readWeftJson(folder);
  };
  const comment = (at: number, text = 'Why?') => {
    const place = { id: `${at}`, path: 'a', side: 'new', line: 1, lastLine: 1, quote: '' } as const;
    return api.review.saveComment({ id, comment: { ...place, text } });
  };
  await Promise.all(times(MAX_COMMENTS, comment));
  const writableFolders = times(51, () => folder);
  const refusals: [() => Promise<unknown>, RegExp][] = [
    [() => api.landings.land({ id, tree, message: long(20_000) }), /at most 20,?000 characters/],
    [() => api.history.list({ search: long(1000) }), /at most 1,?000 characters/],
    [() => api.remotes.add({ name: long(40), command: 'true' }), /at most 40 characters/],
    [() => api.remotes.add({ name: 'a', command: long(2000) }), /at most 2,?000 characters/],
    [() => api.projects.configure({ id: t.project.id, writableFolders }), /At most 50 folders/],
    [() => comment(0, long(20_000)), /20,?000 characters/],
    [() => comment(MAX_COMMENTS), /500 comments/],
    [() => weftJson({ $schema: long(64 * 1024) }), /under 64 Ki?B/],
    [() => weftJson({ setup: long(8000) }), /over 8,?000 characters/],
    [() => weftJson({ copy: times(101, String) }), /at most 100 paths/],
  ];
  for (const [attempt, reason] of refusals) await expect(attempt()).rejects.toThrow(reason);

  writeFiles(folder, { '.codex/large': long(32 * 2 ** 20) });
  expect(() => codexDifference(t.project.path, folder)).toThrow(/over 5,?000 files or 32 Mi?B/);
});
