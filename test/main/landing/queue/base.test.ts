import { existsSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Git, GitError } from '../../../../src/main/git/git.js';
import { BaseBranch } from '../../../../src/main/landing/queue/base-branch.js';
import { commitFiles, git, writeFiles } from '../../../support/repository.js';
import { landingFleet, lines, read, withLanding } from './support.js';

test('a landing and its undo keep all that the user has, or are refused with the files named', async () => {
  const t = await landingFleet({ '.gitignore': 'secret\n' });
  const { root } = t;
  git(root, 'config', 'merge.autoStash', 'true');
  git(root, 'config', 'branch.main.mergeOptions', '--squash');
  const id = await t.worker('-Say "hi" $(touch x)', {
    'a.txt': lines({ 1: 'new' }),
    '書類/é b.md': 'x',
  });
  writeFiles(root, { 'b.txt': 'staged\r\n', 'added.txt': 'staged' });
  git(root, 'add', '--all');
  writeFiles(root, { 'b.txt': 'and edited\r\n', 'untracked.txt': 'mine' });
  const mine = () => [
    git(root, 'status', '--porcelain'),
    git(root, 'diff'),
    git(root, 'diff', '--cached'),
  ];
  const [before, tip] = [mine(), t.tip()];

  writeFiles(root, { 'a.txt': lines({ 19: 'mine' }), '書類/é b.md': 'mine' });
  expect(await t.land(id)).toMatchObject({ cause: 'refused', files: ['a.txt', '書類/é b.md'] });
  expect([t.tip(), read(root, 'a.txt')]).toEqual([tip, lines({ 19: 'mine' })]);
  writeFiles(root, { 'a.txt': lines() });
  utimesSync(join(root, 'a.txt'), 1, 1);
  rmSync(join(root, '書類'), { recursive: true });

  expect(await t.land(id)).toMatchObject({ status: 'landed', check: 'none', canUndo: true });
  expect(git(root, 'log', '-1', '--format=%an|%ce|%P|%s')).toBe(
    `The User|user@example.invalid|${tip}|-Say "hi" $(touch x)`,
  );
  expect([mine(), read(root, 'a.txt')]).toEqual([before, lines({ 1: 'new' })]);
  expect(await t.changed(id)).toEqual([]);

  writeFiles(root, { 'a.txt': 'mine' });
  await expect(t.api.landings.undo({ id })).rejects.toThrow('work on a.txt in the main checkout');
  writeFiles(root, { 'a.txt': lines({ 1: 'new' }) });
  await t.api.landings.undo({ id });
  expect([t.tip(), mine(), git(root, 'stash', 'list')]).toEqual([tip, before, '']);
  expect(await t.changed(id)).toEqual(['a.txt', '書類/é b.md']);

  writeFiles(root, { secret: 'mine' });
  t.edit(id, { '.gitignore': '', secret: 'theirs' });
  expect(await t.land(id)).toMatchObject({ cause: 'refused', files: ['secret'] });
  expect(read(root, 'secret')).toBe('mine');
});

test('the base may be checked out elsewhere or nowhere, or be on a remote alone', async () => {
  const t = await landingFleet();
  const { root } = t;
  const [tip, other, remote] = [t.tip(), join(t.folder, 'other'), join(t.folder, 'remote.git')];
  git(root, 'init', '--bare', remote);
  git(root, 'remote', 'add', 'origin', remote);
  git(root, 'push', 'origin', 'main:release');
  const id = await t.worker('Work', { 'a.txt': 'one' }, { baseBranch: 'origin/release' });
  expect(await t.land(id)).toMatchObject({ status: 'landed', branch: 'release' });
  expect(git(root, 'rev-parse', 'release^', 'release@{upstream}')).toBe(`${tip}\n${tip}`);

  t.edit(id, { 'a.txt': 'two' });
  await t.land(id);
  expect(git(root, 'show', 'release:a.txt')).toBe('two');

  git(root, 'worktree', 'add', other, 'release');
  t.edit(id, { 'a.txt': 'three' });
  expect(() => git(other, 'rebase', '--exec', 'false', 'HEAD^')).toThrow('failed');
  expect((await t.land(id)).reason).toContain('release is being rebased');
  git(other, 'rebase', '--abort');
  await t.land(id);
  expect([read(other, 'a.txt'), git(other, 'status', '--short')]).toEqual(['three', '']);
  expect([t.tip(), read(root, 'a.txt')]).toEqual([tip, lines()]);

  await t.api.landings.undo({ id });
  expect(t.agent(id).landing).toMatchObject({ commit: t.tip('release'), canUndo: true });
  git(root, 'push', 'origin', 'release');
  await expect(t.api.landings.undo({ id })).rejects.toThrow('has been pushed');
  await t.land(id);
  commitFiles(other, { 'b.txt': 'later' });
  await expect(t.api.landings.undo({ id })).rejects.toThrow('release has moved on');
  expect(t.agent(id).landing).toMatchObject({ canUndo: false });
});

test('Undo is withdrawn once the user commits on top or pushes, even while Weft is not running', async () => {
  let t = await landingFleet();
  const { root } = t;
  const id = await t.worker('Work', {});
  async function withdrawnBy(text: string, act: () => unknown) {
    t.edit(id, { 'a.txt': text });
    expect(await t.land(id)).toMatchObject({ canUndo: true });
    await act();
    await expect.poll(() => t.agent(id).landing).toMatchObject({ canUndo: false });
  }
  const looks = vi.spyOn(BaseBranch.prototype, 'tip');
  onTestFinished(() => looks.mockRestore());
  await withdrawnBy('one', async () => {
    looks.mockClear();
    await expect.poll(() => looks).toHaveResolved();
    commitFiles(root, { 'b.txt': 'mine' });
  });
  await withdrawnBy('two', () => git(root, 'update-ref', 'refs/remotes/origin/main', 'main'));
  await withdrawnBy('three', async () => {
    await t.fleet.close();
    commitFiles(root, { 'b.txt': 'mine again' });
    t = withLanding(await t.open());
  });
});

test('forgetting a project takes its landing worktree away', async () => {
  const t = await landingFleet();
  const id = await t.worker('Work', { 'a.txt': 'work' });
  await t.land(id);
  await t.api.agents.close({ id });
  const hasWorktree = () => git(t.root, 'worktree', 'list').includes('-landing');
  expect(hasWorktree()).toBe(true);
  await t.api.projects.forget({ id: t.project.id });
  expect([hasWorktree(), readdirSync(join(t.home, 'landing'))]).toEqual([false, []]);

  await t.api.projects.trust({ path: t.root });
  await t.api.agents.reopen({ id });
  t.edit(id, { 'a.txt': 'more' });
  expect(await t.land(id)).toMatchObject({ status: 'landed', commit: t.tip() });
});

test('a base that moves during the check is merged and checked again, and a check can be cancelled', async () => {
  const check =
    'touch began.log; while [ -e "$WEFT_PROJECT_ROOT/hold.log" ]; do sleep 0.05; done; ! grep -q bad b.txt';
  const t = await landingFleet({ '.gitignore': '*.log\n' }, { check });
  const { root } = t;
  const id = await t.worker('Work', { 'a.txt': 'work' });
  const during = async (change: () => unknown) => {
    writeFiles(root, { 'hold.log': '' });
    await t.enqueue(id);
    await expect.poll(() => t.agent(id).landing).toMatchObject({ step: 'checking' });
    await change();
    rmSync(join(root, 'hold.log'));
    return t.settled(id);
  };
  expect(await during(() => t.api.landings.cancel({ id }))).toBeNull();
  expect(await during(() => commitFiles(root, { 'b.txt': 'bad' }))).toMatchObject({
    cause: 'check',
  });
  expect(read(root, 'a.txt')).toBe(lines());

  expect(await t.land(id, { skipCheck: true })).toMatchObject({ check: 'skipped' });
  expect(git(root, 'log', '-1', '--format=%(trailers)')).toBe('Weft-Check: skipped');
  expect(existsSync(join(root, 'began.log'))).toBe(false);
});

test('a crash at any step of moving the base leaves it whole and the tile truthful', async () => {
  let t = await landingFleet();
  const { root } = t;
  const id = await t.worker('Work', { 'a.txt': 'work' });
  const tip = t.tip();
  // oxlint-disable-next-line typescript/unbound-method -- called with its own `this`
  const { move } = BaseBranch.prototype;
  onTestFinished(() => void vi.restoreAllMocks());

  /** The host gets no further than `step`, and another starts on what it left. */
  async function crash(step: (...args: any[]) => unknown, request: () => Promise<unknown>) {
    await new Promise<void>((reached) => {
      vi.spyOn(BaseBranch.prototype, 'move').mockImplementationOnce(async function (
        this: BaseBranch,
        ...args
      ) {
        const [, , noted] = args;
        await noted;
        await step.apply(this, args);
        reached();
        return new Promise(() => {});
      });
      void request();
    });
    // The move never ends, but a dead host must not go on watching the branch.
    const close = t.fleet.landings.close.bind(t.fleet.landings);
    t.fleet.landings.close = async () => void close();
    t = withLanding(await t.restart());
    const landing = await t.settled(id);
    expect(git(root, 'status', '--short')).toBe('');
    return [landing?.status, t.tip() === tip, await t.changed(id)];
  }
  const filesOnly = ({ from, to }) => git(root, 'read-tree', '-m', '-u', from, to);
  const land = () => t.enqueue(id);
  const undo = () => t.api.landings.undo({ id });

  expect(await crash(() => {}, land)).toEqual(['set-aside', true, ['a.txt']]);
  const killedMidway = () =>
    writeFiles(root, { 'a.txt': read(t.agent(id).cwd, 'a.txt'), '.git/index.lock': '' });
  expect(await crash(killedMidway, land)).toEqual(['set-aside', true, ['a.txt']]);
  rmSync(join(root, '.git', 'index.lock'));
  git(root, 'update-index', '--refresh');
  expect(await crash(filesOnly, land)).toEqual(['landed', false, []]);
  expect(await crash(() => {}, undo)).toEqual(['landed', false, []]);
  expect(await crash(filesOnly, undo)).toEqual([undefined, true, ['a.txt']]);
  expect(await crash(move, land)).toEqual(['landed', false, []]);
  expect(await crash(move, undo)).toEqual([undefined, true, ['a.txt']]);
});

test('a git that is killed while it holds the user’s index leaves no lock, and another’s stays', async () => {
  const t = await landingFleet();
  const [killed, lock] = ['killed', 'index.lock'].map((name) => join(t.root, '.git', name));
  // Git runs this with the index locked, before it writes the main checkout's file.
  const killOnce = `[ -d .git ] && mkdir '${killed}' 2>/dev/null && kill -KILL $PPID; cat`;
  git(t.root, 'config', 'filter.kill.smudge', killOnce);
  writeFiles(t.root, { '.git/info/attributes': 'new.txt filter=kill\n' });
  const id = await t.worker('Work', { 'new.txt': 'work' });
  expect(await t.land(id)).toMatchObject({ status: 'landed' });
  expect([existsSync(killed), existsSync(lock)]).toEqual([true, false]);
  expect(git(t.root, 'status', '--short')).toBe('');

  writeFiles(t.root, { '.git/index.lock': '' });
  await expect(t.api.landings.undo({ id })).rejects.toThrow('index.lock');
  expect(existsSync(lock)).toBe(true);
});

test('a git that fails between two files leaves the checkout as the user had it', async () => {
  const t = await landingFleet({ 'gone.txt': 'old', 'z.txt': 'old\n' });
  const id = await t.worker('Work', { 'a.txt': 'work', 'new/é.txt': 'work', 'z.txt': 'refused' });
  rmSync(join(t.agent(id).cwd, 'gone.txt'));
  // As Git LFS does offline: it fails on the new version alone, and only in the main checkout.
  git(t.root, 'config', 'filter.offline.smudge', '[ -d .git ] && exec grep -v refused; cat');
  git(t.root, 'config', 'filter.offline.clean', 'cat');
  git(t.root, 'config', 'filter.offline.required', 'true');
  writeFiles(t.root, { '.git/info/attributes': 'z.txt filter=offline\n', 'b.txt': 'The user’s.' });

  expect(await t.land(id)).toMatchObject({ reason: expect.stringContaining('would not update') });
  expect(git(t.root, 'status', '--short')).toBe('M b.txt');
  expect(read(t.root, 'b.txt')).toBe('The user’s.');
  git(t.root, 'config', 'filter.offline.smudge', 'cat');
  expect(await t.land(id)).toMatchObject({ status: 'landed' });
});

test.each(['read-tree -m', 'update-ref -m'])(
  'a `git %s` that is killed with its work done counts as done',
  async (command) => {
    const t = await landingFleet();
    const id = await t.worker('Work', { 'a.txt': 'work', 'new.txt': 'work' });
    const before = t.tip();
    const bytes = Reflect.get(Git.prototype, 'bytes');
    let kills = 0;
    using _ = vi.spyOn(Git.prototype, 'bytes').mockImplementation(async function (
      this: Git,
      ...call
    ) {
      const output = await bytes.apply(this, call);
      if (kills === 0 || !call[1].join(' ').startsWith(command)) return output;
      kills--;
      throw new GitError('Killed.', null);
    });

    kills = 1;
    expect(await t.land(id)).toMatchObject({ status: 'landed', commit: t.tip(), canUndo: true });
    expect([kills, git(t.root, 'status', '--short')]).toEqual([0, '']);
    kills = 1;
    await t.api.landings.undo({ id });
    expect([kills, git(t.root, 'status', '--short')]).toEqual([0, '']);
    expect([t.tip(), t.agent(id).landing]).toEqual([before, null]);
  },
);
