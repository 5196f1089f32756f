import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Git } from '../../../src/main/git/git.js';
import { parseConflicts } from '../../../src/main/landing/forecast/conflict-lines.js';
import { echo, testFleet } from '../../support/fleet.js';
import { commitFiles, git, writeFiles } from '../../support/repository.js';

const text = (changes = {}) =>
  Array.from({ length: 12 }, (_, at) => `${changes[at + 1] ?? `line ${at + 1}`}\n`).join('');

async function forecasting() {
  const files = { 'a.txt': text(), 'b.txt': 'b\n', 'yarn.lock': 'lock\n' };
  const weft = await testFleet(echo, { files });
  async function edit(id: string, changed: Record<string, string>) {
    writeFiles(weft.agent(id).cwd, changed);
    await weft.api.review.refresh({ id });
  }
  async function add(title: string, changed: Record<string, string>, options = {}) {
    const wanted = { projectId: weft.project.id, title, worktree: true, ...options };
    const { id, state } = await weft.fleet.agents.add(wanted);
    await state.save();
    await edit(id, changed);
    return id;
  }
  return { ...weft, add, edit, root: weft.project.path, rivals: rivalsIn(weft) };
}

const rivalsIn = (weft) => (id: string) =>
  expect.poll(() => {
    const { forecast } = weft.agent(id);
    if (!forecast || forecast.isStale) return forecast;
    return forecast.failure ?? forecast.conflicts.map(({ name }) => name).toSorted();
  });

test('warns of the same lines but not of the same file, and follows the agents', async () => {
  const weft = await forecasting();
  const { add, edit, agent, api, rivals } = weft;
  const top = await add('Top', { 'a.txt': text({ 4: 'top' }) });
  const bottom = await add('Bottom', { 'a.txt': text({ 11: 'bottom' }) });
  await rivals(bottom).toEqual([]);
  await rivals(top).toEqual([]);

  const rival = await add('Rival', { 'a.txt': text({ 4: 'rival\nagain' }) });
  await rivals(top).toEqual(['Rival']);
  await rivals(rival).toEqual(['Top']);
  await rivals(bottom).toEqual([]);
  const context = { line: 4, before: ['line 2', 'line 3'], after: ['line 5', 'line 6'] };
  const hunksOf = async (id, otherId) =>
    (await api.forecasts.lines({ id, otherId })).files[0].hunks;
  expect(await hunksOf(top, rival)).toEqual([
    { ...context, own: ['top'], other: ['rival', 'again'] },
  ]);
  expect(await hunksOf(rival, top)).toEqual([
    { ...context, own: ['rival', 'again'], other: ['top'] },
  ]);

  await api.agents.rename({ id: rival, title: 'Renamed' });
  await rivals(top).toEqual(['Renamed']);
  await api.agents.close({ id: rival });
  await rivals(top).toEqual([]);
  expect(agent(rival).forecast).toBeNull();
  await api.agents.reopen({ id: rival });
  await rivals(top).toEqual(['Renamed']);
  await edit(bottom, { 'a.txt': text() });
  await rivals(bottom).toBeNull();
  await rivalsIn(await weft.restart())(top).toEqual(['Renamed']);
});

test("notices the user's commits, even to a packed branch in a folder", async () => {
  const { add, agent, api, rivals, root } = await forecasting();
  git(root, 'switch', '--create', 'release/1');
  git(root, 'pack-refs', '--all');
  const id = await add('Edit', { 'a.txt': text({ 1: 'agent' }), 'b.txt': 'edited\n' });
  await rivals(id).toEqual([]);
  rmSync(join(root, 'b.txt'));
  commitFiles(root, { 'a.txt': text({ 1: 'user' }) });
  await rivals(id).toEqual(['release/1']);
  expect((await api.forecasts.lines({ id, otherId: null })).files).toMatchObject([
    { path: 'a.txt', hunks: [{ own: ['agent'], other: ['user'] }] },
    { path: 'b.txt', hunks: [] },
  ]);

  git(root, 'pack-refs', '--all');
  git(root, 'reset', '--hard', 'HEAD~');
  await rivals(id).toEqual([]);
  commitFiles(root, { 'a.txt': text({ 1: 'agent' }), 'b.txt': 'edited\n' });
  await rivals(id).toBeNull();
  git(root, 'switch', 'main');
  git(root, 'branch', '-D', 'release/1');
  await expect.poll(() => agent(id).forecast?.failure).toBe('The branch release/1 is gone.');
});

test('turns to the remote’s branch once pull requests are the main action', async () => {
  const { add, api, project, rivals, root } = await forecasting();
  git(root, 'update-ref', 'refs/remotes/origin/main', commitFiles(root, { 'b.txt': 'remote\n' }));
  git(root, 'reset', '--hard', 'HEAD~');
  const id = await add('Edit', { 'b.txt': 'agent\n' });
  await rivals(id).toEqual([]);
  await api.projects.configure({ id: project.id, mainAction: 'pull-request' });
  await rivals(id).toEqual(['origin/main']);
});

test('does not cry wolf at attempts, lockfiles, other bases or copied changes', async () => {
  const { add, agent, rivals, root } = await forecasting();
  git(root, 'branch', 'other');
  const attempt = { attemptGroup: 'same' };
  const first = await add('First', { 'b.txt': 'first\n' }, attempt);
  await add('Second', { 'b.txt': 'second\n' }, attempt);
  await add('Elsewhere', { 'b.txt': 'elsewhere\n' }, { baseBranch: 'other' });
  writeFiles(root, { 'b.txt': 'uncommitted\n' });
  const copied = await add('Copied', { 'yarn.lock': 'one\n' }, { copyUncommitted: true });
  await add('Install', { 'yarn.lock': 'two\n' });
  await rivals(copied).toEqual(['Install']);
  expect(agent(copied).forecast?.conflicts).toMatchObject([{ onlyLockfiles: true }]);
  await rivals(first).toEqual([]);
});

test('after a landing, the rival conflicts with the base and the lander with nothing', async () => {
  const { add, edit, agent, api, rivals, root } = await forecasting();
  git(root, 'config', 'user.name', 'Owner');
  git(root, 'config', 'user.email', 'owner@example.invalid');
  const id = await add('Lander', { 'b.txt': 'landed\n' });
  const rival = await add('Rival', { 'b.txt': 'rival\n' });
  await api.landings.land({ id, ...(await api.landings.preview({ id })) });
  await expect.poll(() => agent(id).landing?.status).toBe('landed');
  await rivals(id).toBeNull();
  await edit(id, { 'b.txt': 'edited again\n' });
  await rivals(id).toEqual([]);
  await rivals(rival).toEqual(['main']);
});

test('is stale from the moment of a change, and merges only what that change touches', async () => {
  const { add, edit, agent, fleet, rivals } = await forecasting();
  const ids: string[] = [];
  for (const name of ['w', 'x', 'y', 'z']) ids.push(await add(name, { [name]: name }));
  for (const id of ids) await rivals(id).toEqual([]);

  const lies: unknown[] = [];
  const changing = fleet.agents.get(ids[0]);
  fleet.review.on('tree', (_agent, tree) => {
    const { forecast } = agent(changing.id);
    if (forecast?.tree !== tree && !forecast?.isStale) lies.push(forecast);
  });
  const runs = vi.spyOn(Git.prototype, 'bytes');
  await edit(changing.id, { x: 'taken' });
  await rivals(changing.id).toEqual(['x']);
  const merges = runs.mock.calls.filter(([, args]) => args[0] === 'merge-tree');
  runs.mockRestore();
  expect(merges.map((call) => String(call[2]?.stdin).trim().split('\n').length)).toEqual([3]);
  expect(lies).toEqual([]);
});

const marked = (own: string) =>
  `<<<<<<<<< ours:a\r\n=======\r\n=========\r\n${own}>>>>>>>>> theirs:b\r\n`;

test('reads markers of any size in a CRLF file, and cuts what is long', () => {
  expect(parseConflicts(`top\r\n${marked('')}`)).toEqual({
    hunks: [{ line: 2, before: ['top'], other: ['======='], own: [], after: [] }],
    isCut: false,
  });
  const { hunks, isCut } = parseConflicts(
    `${marked('x\r\n'.repeat(100))}mid\r\n${marked('y\r\n')}`,
  );
  expect([isCut, hunks[0].own.length, hunks[1].line]).toEqual([true, 60, 102]);
});
