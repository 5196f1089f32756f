import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Git } from '../../src/main/git/git.js';
import { readFolder } from '../main/git/read-folder.js';
import { echo, testFleet } from '../support/fleet.js';
import { descendantsOf, survivorsOf } from '../support/processes.js';
import { commitFiles, git, makeRepository, writeFiles } from '../support/repository.js';

const runGit = Object.getOwnPropertyDescriptor(Git.prototype, 'bytes')!.value;

/** Calls `act` before each git process, which is every moment at which Weft can be caught out. */
function beforeEachGit(act: (args: string[]) => unknown) {
  const spy = vi.spyOn(Git.prototype, 'bytes');
  spy.mockImplementation(async function (this: Git, folder, args, options) {
    await act(args);
    return runGit.call(this, folder, args, options);
  });
  onTestFinished(() => spy.mockRestore());
  return () => spy.mockRestore();
}

const numbered = (name: string, text: string) =>
  Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`${name}-${at}`, text]));

const read = (folder: string, names: string[]) =>
  Object.fromEntries(
    names.map((name) => {
      const path = join(folder, name);
      return [name, existsSync(path) ? readFileSync(path, 'utf8') : null];
    }),
  );

test('a file saved at any moment of a rewind is still there after its undo', async () => {
  const t = await testFleet(echo, {
    files: { ...numbered('edited', 'old'), ...numbered('deleted', 'old') },
  });
  const id = await t.finish('Work');
  const { cwd } = t.agent(id);
  await t.api.review.refresh({ id });
  writeFiles(cwd, { ...numbered('edited', 'new'), ...numbered('added', 'new') });
  for (const name of Object.keys(numbered('deleted', ''))) rmSync(join(cwd, name));

  const saved: Record<string, string> = {};
  let moment = 0;
  const stop = beforeEachGit(() => {
    for (const kind of ['edited', 'added', 'deleted']) {
      const file = { [`${kind}-${moment}`]: `${moment}`.padEnd(3) };
      writeFiles(cwd, file);
      Object.assign(saved, file);
    }
    moment++;
  });
  const { kept } = await t.api.review.rewind({ id, turn: 1 });
  stop();
  expect(kept.map((name) => name.split('-')[0])).toEqual(
    expect.arrayContaining(['edited', 'added', 'deleted']),
  );
  const untouched = ['edited-99', 'added-99', 'deleted-99'];
  expect(Object.values(read(cwd, untouched))).toEqual(['old', null, 'old']);

  await t.api.review.undoRewind({ id });
  expect(read(cwd, Object.keys(saved))).toEqual(saved);
  expect(Object.values(read(cwd, untouched))).toEqual(['new', 'new', null]);
  expect(readdirSync(cwd).filter((name) => name.startsWith('.weft'))).toEqual([]);
});

test('a file saved at any moment of a removal comes back, as does what teardown undid', async () => {
  const teardown = 'git checkout a.txt; rm new.txt; echo meanwhile > slow.txt';
  const t = await testFleet(echo, {
    files: { 'a.txt': 'old', 'weft.json': JSON.stringify({ teardown }) },
  });
  await t.api.projects.confirm({ id: t.project.id });
  const id = await t.finish('Work');
  const { cwd } = t.agent(id);
  const saved: Record<string, string> = { 'a.txt': 'edited', 'new.txt': 'added' };
  writeFiles(cwd, saved);
  let moment = 0;
  const stop = beforeEachGit(() => {
    if (!existsSync(cwd)) return;
    saved[`saved-${moment++}`] = 'late';
    writeFiles(cwd, { [`saved-${moment - 1}`]: 'late' });
  });
  await t.api.removal.remove({ id });
  stop();
  expect(readdirSync(dirname(cwd))).toEqual([]);
  await t.api.removal.restore({ id });
  saved['slow.txt'] = 'meanwhile\n';
  expect(read(cwd, Object.keys(saved))).toEqual(saved);

  // An editor that makes the folder again, once it has been moved aside.
  beforeEachGit(() => existsSync(cwd) || writeFiles(cwd, { 'recreated.txt': 'mine' }));
  await t.api.removal.remove({ id, skipTeardown: true });
  expect(readdirSync(cwd)).toEqual(['recreated.txt']);
});

test('a removal or a restore that breaks off leaves the whole worktree or none', async () => {
  let t = await testFleet();
  const id = await t.finish('Work');
  const { cwd, branch } = t.agent(id);
  await t.api.review.refresh({ id });
  writeFiles(cwd, { 'uncommitted.txt': 'work' });
  const before = readFolder(cwd);
  await t.fleet.close();
  renameSync(cwd, `${cwd}.removed`);
  t = await t.open();
  expect(readFolder(cwd)).toEqual(before);

  await t.api.review.refresh({ id });
  rmSync(cwd, { recursive: true });
  await t.api.agents.send({ id, text: 'Go on' });
  await t.reaches(id, 'failed');
  let isDead = false;
  const revive = beforeEachGit((args) => {
    isDead ||= args.includes('checkout-index');
    if (isDead) throw new Error('Killed');
  });
  const recover = () => t.api.agents.recover({ id, remedy: 'restore-workspace' });
  await expect(recover()).rejects.toThrow('Killed');
  revive();
  t = await t.restart();
  await recover();
  await t.reaches(id, 'done');
  expect(readFolder(cwd)).toEqual(before);
  expect(git(cwd, 'branch', '--show-current')).toBe(branch);
  expect(readdirSync(dirname(cwd))).toHaveLength(1);

  const again = beforeEachGit(() => {
    if (t.agent(id).removed) throw new Error('Killed');
  });
  await expect(t.api.removal.remove({ id })).rejects.toThrow('Killed');
  again();
  await t.api.removal.restore({ id });
  expect(readFolder(cwd)).toEqual(before);
  await t.api.removal.remove({ id });
});

const lines = (first: string, last: string) => `${first}\n2\n3\n4\n5\n${last}\n`;

test.each(['restore-workspace', 'removal'])(
  'a deleted worktree comes back by %s with the commits made since its checkpoint',
  async (way) => {
    const files = { 'both.txt': lines('1', '6'), 'clash.txt': 'old\n', 'gone.txt': 'old\n' };
    const t = await testFleet(echo, { files });
    const id = await t.finish('Work');
    const { cwd, branch } = t.agent(id);
    writeFiles(cwd, { 'both.txt': lines('agent', '6'), 'clash.txt': 'agent\n', own: 'a\r\n' });
    await t.api.review.refresh({ id });
    git(cwd, 'stash', '--include-untracked');
    rmSync(join(cwd, 'gone.txt'));
    const later = { 'both.txt': lines('1', 'user'), 'clash.txt': 'user\n', 'new.txt': 'user\n' };
    const commit = commitFiles(cwd, later);
    rmSync(cwd, { recursive: true });

    if (way === 'removal') {
      await t.api.removal.remove({ id });
      git(t.project.path, 'gc', '--prune=now');
      await t.api.removal.restore({ id });
    } else {
      await t.api.agents.send({ id, text: 'Go on' });
      await t.reaches(id, 'failed');
      await t.api.agents.recover({ id, remedy: 'restore-workspace' });
    }
    const expected = { ...later, 'both.txt': lines('agent', 'user'), own: 'a\r\n' };
    expect(read(cwd, [...Object.keys(expected), 'gone.txt'])).toEqual({
      ...expected,
      'gone.txt': null,
    });
    expect(git(cwd, 'rev-parse', 'HEAD', branch).split('\n')).toEqual([commit, commit]);
    const notices = JSON.stringify(t.fleet.summary.state.notices);
    const [, tree] = /changes in clash\.txt\. `git show (\w+):/.exec(notices) ?? [];
    expect(git(cwd, 'show', `${tree}:clash.txt`)).toBe('agent');
  },
);

test('the next host clears away an agent that was never saved, unless there is work in it', async () => {
  const t = await testFleet();
  const root = t.project.path;
  git(root, 'branch', 'mine');
  writeFiles(root, { 'uncommitted.txt': 'copied' });
  const add = async (title: string, more = {}) => {
    const wanted = { projectId: t.project.id, title, worktree: true, ...more };
    return (await t.fleet.agents.add(wanted)).state.view.cwd;
  };
  const saved = t.agent(await t.finish('Saved')).cwd;
  await add('Empty', { copyUncommitted: true });
  await add('Taken over', { takeOver: 'mine' });
  const used = await add('Used');
  writeFiles(used, { 'notes.txt': 'mine' });
  const revive = beforeEachGit((args) => args.includes('worktree') && new Promise(() => {}));
  void add('Half made');
  await expect.poll(() => readdirSync(dirname(used))).toHaveLength(5);
  revive();

  const { fleet, home } = await t.restart();
  expect(readdirSync(dirname(used)).map((name) => join(dirname(used), name))).toEqual([
    saved,
    used,
  ]);
  expect(git(root, 'branch', '--format=%(refname:short)').split('\n')).toEqual([
    'main',
    'mine',
    'weft/saved',
    'weft/used',
  ]);
  expect(git(root, 'worktree', 'list').split('\n')).toHaveLength(3);
  expect(JSON.stringify(fleet.summary.state.notices)).toContain(`${used} was made for an agent`);
  expect(readdirSync(join(home, 'state', 'arriving'))).toEqual([]);
});

const stalled = () => descendantsOf(process.pid).filter(({ command }) => command === 'sleep 604');

test('a quit ends a fetch and a push that have stalled', async () => {
  const t = await testFleet();
  const root = t.project.path;
  git(root, 'config', 'user.name', 'Owner');
  git(root, 'config', 'user.email', 'owner@example.invalid');
  git(t.folder, 'clone', '--bare', root, 'remote.git');
  git(root, 'remote', 'add', 'origin', join(t.folder, 'remote.git'));
  git(root, 'config', 'remote.origin.receivepack', 'sleep 604 #');
  git(root, 'remote', 'add', 'slow', makeRepository(join(t.folder, 'slow')));
  git(root, 'config', 'remote.slow.uploadpack', 'sleep 604 #');
  const id = await t.finish('Work');
  writeFiles(t.agent(id).cwd, { 'a.txt': 'a' });
  const preview = await t.api.pullRequests.preview({ id });
  const pushing = t.api.pullRequests.push({ id, ...preview }).catch(String);
  await expect.poll(stalled).toHaveLength(1);
  const fetching = t.start('Fetch', { baseBranch: 'slow/main' }).catch(String);
  await expect.poll(stalled).toHaveLength(2);
  const started = stalled();

  await t.fleet.close();
  expect(await pushing).toContain('Weft quit before the remote had answered');
  expect(await fetching).toContain('Weft quit before the remote had answered');
  await expect.poll(() => survivorsOf(started)).toEqual([]);
});
