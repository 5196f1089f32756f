import * as fs from 'node:fs';
import { rename, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { say } from '../../../src/main/demo/script.js';
import { echo, follow, stall, testFleet } from '../../support/fleet.js';
import { commitFiles, git, makeRepository, writeFiles } from '../../support/repository.js';

vi.mock('node:fs/promises', async (original) => {
  const real: any = await original();
  return { ...real, rename: vi.fn(real.rename), statfs: vi.fn(real.statfs) };
});

const FILES = { 'a.txt': 'a\n', 'b.txt': 'b\n', '.gitignore': 'node_modules\n.env\n' };

/** Each file's bytes and whether it can be run. */
const contentsOf = (folder: string) =>
  fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => !name.startsWith('.git/') && fs.lstatSync(join(folder, name)).isFile())
    .toSorted()
    .map((name) => {
      const path = join(folder, name);
      return [name, fs.readFileSync(path, 'hex'), fs.statSync(path).mode & 0o100];
    });

const leaveFree = (bavail) => vi.mocked(statfs).mockResolvedValue({ bavail, bsize: 1 } as any);

const branchesOf = (root: string) => git(root, 'branch', '--format=%(refname:short)').split('\n');

test('says what is unlanded and lost, then restores files, commits and conversation', async () => {
  const files = { ...FILES, '.gitattributes': '* text=auto\n' };
  const first = await testFleet(echo, { files });
  const id = await first.finish('Remember this');
  const { cwd, branch } = first.agent(id);
  const commit = commitFiles(cwd, { 'a.txt': 'committed\n' });
  writeFiles(cwd, { '書類/é "b".md': 'one\r\ntwo\r\n', 'data.bin': '\0\xff' });
  writeFiles(cwd, { 'run.sh': 'true\n' }, 0o755);
  fs.rmSync(join(cwd, 'b.txt'));
  const before = contentsOf(cwd);
  const shared = join(first.folder, 'shared-modules');
  writeFiles(shared, { 'index.js': 'kept' });
  fs.symlinkSync(shared, join(cwd, 'node_modules'), 'junction');
  writeFiles(cwd, { '書類/.env': 'SECRET=1' });
  makeRepository(join(cwd, 'vendor'));

  expect(await first.api.removal.preview({ id })).toEqual({
    folder: cwd,
    commits: 1,
    files: { count: 5, first: ['a.txt', 'b.txt', 'data.bin', 'run.sh', '書類/é "b".md'] },
    ignored: { count: 2, first: ['node_modules', '書類/.env'] },
    repositories: { count: 1, first: ['vendor/'] },
    teardown: null,
  });
  expect(await first.api.removal.remove({ id })).toEqual({ teardownFailure: null });
  expect(first.agent(id)).toMatchObject({ removed: true, closed: true });
  expect(fs.readdirSync(join(cwd, '..'))).toEqual([]);
  expect(fs.readdirSync(shared)).toEqual(['index.js']);
  expect(git(first.project.path, 'worktree', 'list')).not.toContain(cwd);
  await expect(first.api.removal.remove({ id })).rejects.toThrow('removed already');

  git(first.project.path, 'branch', '-D', branch);
  git(first.project.path, 'reflog', 'expire', '--expire=now', '--all');
  git(first.project.path, 'gc', '--prune=now');
  const weft = await first.restart();
  const { api, agent, texts } = weft;
  await api.removal.restore({ id });
  expect(agent(id)).toMatchObject({ removed: false, closed: false, branch });
  expect(contentsOf(cwd)).toEqual(before);
  expect(git(cwd, 'rev-parse', 'HEAD')).toBe(commit);
  await weft.say(id, 'And this');
  expect((await texts(id, 'message')).at(-1)).toContain('Remember this | And this');
  await expect(api.removal.restore({ id })).rejects.toThrow('has not been removed');
});

test('changes nothing in a folder or branch that is the user’s', async () => {
  const weftJson = '{"teardown": "touch torn-down"}';
  const weft = await testFleet(echo, {
    files: { ...FILES, 'weft.json': weftJson },
  });
  const { api, project, folder, agent } = weft;
  await api.projects.confirm({ id: project.id });
  const usersWorktree = join(folder, 'mine');
  git(project.path, 'worktree', 'add', usersWorktree);
  const mine = await api.projects.trust({ path: usersWorktree });
  const ids = [
    await weft.finish('In the main checkout', { worktree: false }),
    await weft.finish('In my worktree', { worktree: false, projectId: mine.id }),
    await weft.finish('Replaced by my clone'),
  ];
  fs.rmSync(agent(ids[2]).cwd, { recursive: true });
  makeRepository(agent(ids[2]).cwd);
  for (const id of ids) {
    const { cwd } = agent(id);
    writeFiles(cwd, { 'draft.txt': 'mine' });
    const before = contentsOf(cwd);
    expect((await api.removal.preview({ id })).folder).toBeNull();
    await api.removal.remove({ id });
    expect(agent(id).removed).toBe(true);
    await api.removal.restore({ id });
    expect(contentsOf(cwd)).toEqual(before);
  }

  git(project.path, 'branch', 'feature');
  await api.removal.remove({ id: await weft.finish('Take over', { takeOver: 'feature' }) });
  expect(branchesOf(project.path)).toContain('feature');
});

test('a failed teardown or a locked folder removes nothing, and the user can go on', async () => {
  const teardown = 'echo "database $PORT is busy"; exit 4';
  const { api, project, start, reaches, agent } = await testFleet(
    async function* ({ signal }) {
      yield say(stall('Working', signal));
    },
    { files: { ...FILES, 'weft.json': JSON.stringify({ teardown }) } },
  );
  await api.projects.confirm({ id: project.id });
  const id = await start('Work');
  await reaches(id, 'working');
  const { cwd } = agent(id);
  const before = contentsOf(cwd);
  const { teardownFailure } = await api.removal.remove({ id });
  expect(teardownFailure).toMatch(/code 4\.\ndatabase 20000 is busy/);

  const renameNow = vi.mocked(rename).getMockImplementation()!;
  onTestFinished(() => void vi.mocked(rename).mockImplementation(renameNow));
  vi.mocked(rename).mockImplementation((from, to) =>
    from === cwd ? Promise.reject(new Error(`EBUSY: ${cwd}`)) : renameNow(from, to),
  );
  await expect(api.removal.remove({ id, skipTeardown: true })).rejects.toThrow(
    `Nothing was removed. EBUSY: ${cwd}`,
  );
  expect(agent(id)).toMatchObject({ status: 'stopped', removed: false, closed: false });
  expect(contentsOf(cwd)).toEqual(before);

  vi.mocked(rename).mockImplementation(renameNow);
  await api.removal.remove({ id, skipTeardown: true });
  expect(fs.existsSync(cwd)).toBe(false);
});

test('commits on a detached HEAD come back, and a branch that moved is left alone', async () => {
  const weft = await testFleet(echo, { files: FILES });
  const { api, project, agent } = weft;
  const id = await weft.finish('Work');
  const { cwd, branch } = agent(id);
  const onBranch = commitFiles(cwd, { 'a.txt': 'on the branch\n' });
  git(cwd, 'switch', '--detach');
  const detached = commitFiles(cwd, { 'b.txt': 'detached\n' });
  await api.removal.remove({ id });
  await api.removal.restore({ id });
  expect(agent(id).branch).toBe(`${branch}-2`);
  expect(git(cwd, 'rev-parse', 'HEAD')).toBe(detached);
  expect(git(project.path, 'rev-parse', branch)).toBe(onBranch);
});

test('a folder deleted by hand comes back as of the last checkpoint, or can be removed', async () => {
  const weft = await testFleet(echo, { files: FILES });
  const { api, reaches, agent } = weft;
  const id = await weft.finish('Work');
  const { cwd } = agent(id);
  writeFiles(cwd, { 'uncommitted.txt': 'work\r\n' });
  await weft.say(id, 'More');
  await expect.poll(() => agent(id).changes?.files).toBe(1);
  const before = contentsOf(cwd);
  fs.rmSync(cwd, { recursive: true });
  await api.agents.send({ id, text: 'Go on' });
  await reaches(id, 'failed');
  await api.agents.recover({ id, remedy: 'restore-workspace' });
  await reaches(id, 'done');
  expect(contentsOf(cwd)).toEqual(before);

  fs.rmSync(cwd, { recursive: true });
  expect((await api.removal.preview({ id })).files.first).toEqual(['uncommitted.txt']);
  await api.removal.remove({ id });
  await api.removal.restore({ id });
  expect(contentsOf(cwd)).toEqual(before);
});

test('landed means that it did work and the base has all of it, however it got there', async () => {
  const weft = await testFleet(echo, { files: FILES });
  const { api, fleet, project, agent } = weft;
  const root = project.path;
  const names = ['merged', 'squashed', 'moved', 'partly', 'conflicting', 'idle'];
  const ids = await Promise.all(names.map((name) => weft.finish(name)));
  const [merged, squashed, moved, partly, conflicting] = ids.map(agent);
  commitFiles(merged.cwd, { 'merged.txt': '1\n' });
  git(root, 'merge', merged.branch);
  commitFiles(root, { 'merged.txt': 'changed since\n' });
  commitFiles(squashed.cwd, { 'squashed.txt': '1\n' });
  writeFiles(partly.cwd, { 'partly.txt': '1\n', 'rest.txt': '1\n' });
  writeFiles(conflicting.cwd, { 'a.txt': 'theirs\n' });
  commitFiles(root, { 'squashed.txt': '1\n', 'partly.txt': '1\n', 'a.txt': 'ours\n' });
  const start = commitFiles(root, { 'moved.txt': '1\n' });
  git(moved.cwd, 'reset', '--hard', start);
  const { state } = fleet.agents.get(moved.id);
  await state.save({ workspace: { ...state.facts.workspace, start } });

  const landed = (await api.removal.landed()).map(({ agentId }) => agent(agentId).title);
  expect(landed.toSorted()).toEqual(['merged', 'moved', 'squashed']);
  expect((await api.removal.preview({ id: partly.id })).files.first).toEqual(['rest.txt']);
  expect((await api.removal.preview({ id: conflicting.id })).files.first).toEqual(['a.txt']);

  writeFiles(moved.cwd, { 'late.txt': '1\n' });
  const removeLanded = ({ id }) => api.removal.remove({ id, onlyIfLanded: true });
  await expect(removeLanded(moved)).rejects.toThrow('unlanded');
  await Promise.all([merged, squashed].map(removeLanded));
  await api.removal.remove({ id: conflicting.id });
  commitFiles(partly.cwd, {});
  await api.removal.remove({ id: partly.id });
  expect(branchesOf(root)).toEqual(['main', 'weft/idle', 'weft/moved', 'weft/partly']);
});

test('measures worktrees without following links, and warns while the disk is low', async () => {
  const weft = await testFleet();
  const { api, folder, agent } = weft;
  const [small, large] = await Promise.all([weft.finish('Small'), weft.finish('Large')]);
  writeFiles(folder, { 'elsewhere/big': 'x'.repeat(3e6) });
  fs.symlinkSync(join(folder, 'elsewhere'), join(agent(small).cwd, 'link'));
  writeFiles(agent(large).cwd, { 'deep/big': 'x'.repeat(2e6) });
  const { worktrees } = await api.removal.measure();
  expect(worktrees.map(({ agentId, bytes }) => [agentId, Math.round(bytes / 1e6)])).toEqual([
    [large, 2],
    [small, 0],
  ]);

  onTestFinished(() => void vi.mocked(statfs).mockReset());
  leaveFree(50e9);
  const low = await follow(
    (options) => api.removal.watchDisk(undefined, options),
    (disk) => disk,
  );
  expect(low.current).toBeNull();
  leaveFree(1e9);
  await weft.say(small, 'Install');
  await expect.poll(() => low.current).toEqual({ freeBytes: 1e9 });
  leaveFree(3e9);
  await api.removal.remove({ id: large });
  await expect.poll(() => low.current).toBeNull();
});
