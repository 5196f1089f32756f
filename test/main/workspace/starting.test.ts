import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkWorkspaceSettings } from '../../../src/main/workspace/workspace-settings.js';
import { Workspaces } from '../../../src/main/workspace/workspaces.js';
import { DEFAULT_SETTINGS } from '../../../src/shared/settings.js';
import { commitFiles, git, makeRepository, writeFiles } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

function setUp(files?: Record<string, string>) {
  const folder = scratchFolder();
  const origin = makeRepository(join(folder, 'origin'), files);
  const root = join(folder, 'shop');
  git(folder, 'clone', origin, root);
  const project: any = { id: 'p', path: root, name: 'shop', noWorktrees: null };
  const workspaces = new Workspaces(join(folder, 'home'), Promise.resolve(process.env));
  const create = (choice = {}, options = {}) =>
    workspaces.create(project, {
      agentId: randomUUID(),
      title: 'Fix it',
      choice: { worktree: true, ...choice },
      settings: DEFAULT_SETTINGS,
      port: 20_000,
      ...options,
    });
  return { folder, origin, root, project, workspaces, create };
}

function commitOnBranch(repository: string, branch: string) {
  git(repository, 'switch', '--create', branch);
  const commit = commitFiles(repository, { [`${branch}.txt`]: branch });
  git(repository, 'switch', 'main');
  return commit;
}

test('the base can be another local branch, or a remote one as it is now', async () => {
  const { origin, root, create } = setUp();
  const local = commitOnBranch(root, 'release');
  const remote = commitFiles(origin, { 'new.txt': '' });

  expect(await create({ baseBranch: 'release' })).toMatchObject({
    base: { branch: 'release', commit: local },
    start: local,
  });
  const fetched = await Promise.all([1, 2, 3].map(() => create({ baseBranch: 'origin/main' })));
  expect(fetched[2].base).toEqual({ branch: 'main', commit: remote });
  expect(existsSync(join(fetched[2].cwd, 'new.txt'))).toBe(true);
  expect(git(root, 'rev-parse', 'main')).not.toBe(remote);

  for (const baseBranch of ['nope', '--upload-pack=x', 'main~0', 'origin/*']) {
    await expect(create({ baseBranch })).rejects.toThrow(`There is no branch “${baseBranch}”`);
  }
  await expect(create({ baseBranch: 'origin/nope' })).rejects.toThrow('refs/heads/nope');
  await expect(create({ worktree: false, baseBranch: 'release' })).rejects.toThrow('main checkout');
});

test('a branch that is taken over is measured from its merge base, and is never deleted', async () => {
  const { origin, root, project, workspaces, create } = setUp();
  const fork = git(root, 'rev-parse', 'HEAD');
  const tip = commitOnBranch(root, 'mine');
  commitOnBranch(origin, 'theirs');
  commitFiles(root, { 'later.txt': '' });

  const taken = { ownsBranch: false, start: fork, base: { branch: 'main', commit: fork } };
  expect(await create({ takeOver: 'mine' })).toMatchObject({ ...taken, branch: 'mine' });
  const theirs = await create({ takeOver: 'origin/theirs' });
  expect(theirs).toMatchObject({ ...taken, branch: 'theirs' });
  expect(readdirSync(theirs.cwd)).toContain('theirs.txt');
  expect(git(theirs.cwd, 'status', '--short', '--branch')).toBe('## theirs...origin/theirs');

  await expect(create({ takeOver: 'mine' })).rejects.toThrow('already');
  await expect(create({ takeOver: 'origin/theirs' })).rejects.toThrow('already exists');
  await expect(create({ takeOver: 'main' })).rejects.toThrow('both the base');
  expect(git(root, 'rev-parse', 'mine')).toBe(tip);
  const choices = await workspaces.startingChoices(project);
  expect(choices.branches).toContainEqual({ name: 'theirs', isCheckedOut: true });
  expect(choices.remoteBranches.toSorted()).toEqual(['origin/main', 'origin/theirs']);
});

test('uncommitted changes are copied exactly, and belong to the start', async () => {
  const { root, project, workspaces, create } = setUp({
    '.gitattributes': '* text=auto',
    '.gitignore': 'secret',
    'edited.txt': 'old\n',
    'deleted.txt': '',
  });
  writeFiles(root, { 'edited.txt': 'new\r\n', '書類/é b.md': 'staged', secret: '' });
  git(root, 'add', '書類');
  rmSync(join(root, 'deleted.txt'));
  const before = git(root, 'status', '--short');
  expect(await workspaces.startingChoices(project)).toMatchObject({ uncommittedFiles: 3 });

  const workspace = await create({ copyUncommitted: true });
  const { cwd, start, base } = workspace;
  const names = ['.git', '.gitattributes', '.gitignore', 'edited.txt', '書類'];
  expect(readFileSync(join(cwd, 'edited.txt'), 'utf8')).toBe('new\r\n');
  expect(readdirSync(cwd)).toEqual(names);
  expect(git(root, 'status', '--short')).toBe(before);
  expect(git(cwd, 'rev-parse', 'HEAD')).toBe(base!.commit);
  git(root, 'gc', '--prune=now');
  git(cwd, 'add', '--all');
  expect(git(cwd, 'diff', '--cached', start!)).toBe('');

  rmSync(cwd, { recursive: true });
  await workspaces.restore(project, workspace);
  expect(readdirSync(cwd)).toEqual(names);
  commitOnBranch(root, 'other');
  await expect(create({ copyUncommitted: true, baseBranch: 'other' })).rejects.toThrow('only be');
});

test("a fork starts at the given commit, and runs none of the agent's hooks", async () => {
  const { folder, root, create } = setUp();
  const { cwd, base, start } = await create();
  writeFiles(cwd, { 'hooks/post-checkout': `#!/bin/sh\ntouch "${folder}/ran"` }, 0o755);
  const commit = commitFiles(cwd, {});
  git(root, 'config', 'core.hooksPath', join(cwd, 'hooks'));
  const fork = await create({}, { from: { commit, base, start } });
  expect(fork).toMatchObject({ base, start, isFork: true, ownsBranch: true });
  expect(git(fork.cwd, 'rev-parse', 'HEAD')).toBe(commit);
  expect(existsSync(join(folder, 'ran'))).toBe(false);
});

test('the branch prefix and the place for worktrees are settings', async () => {
  const { folder, root, project, create } = setUp();
  const settings = { branchPrefix: 'Team/ada', worktreesFolder: `"${folder}/my trees"` };
  const { cwd, branch } = await create({}, { settings, agentId: 'abc' });
  expect([cwd, branch]).toEqual([join(folder, 'my trees/shop/fix-it-abc'), 'Team/ada/fix-it']);

  const check = (changes) => checkWorkspaceSettings(changes, [project]);
  for (const branchPrefix of ['a b/', '-x', 'a..b', 'a.lock', 'a//']) {
    await expect(check({ branchPrefix })).rejects.toThrow('A branch cannot have');
  }
  await expect(check({ worktreesFolder: 'trees' })).rejects.toThrow('not a full path');
  await expect(check({ worktreesFolder: join(root, 'trees') })).rejects.toThrow('own files');
  await expect(check({ worktreesFolder: join(root, 'README.md/x') })).rejects.toThrow('is a file');
});
