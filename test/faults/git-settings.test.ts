import { existsSync, linkSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fetchBranch } from '../../src/main/git/branches.js';
import { readHunks } from '../../src/main/git/diff.js';
import { Git } from '../../src/main/git/git.js';
import { Snapshots } from '../../src/main/git/snapshots.js';
import { findOverwritten } from '../../src/main/git/write-files.js';
import { checkOutBranch } from '../../src/main/git/worktree.js';
import { git, makeRepository, writeFiles } from '../support/repository.js';
import { scratchFolder } from '../support/scripted-codex.js';

const runner = new Git(Promise.resolve(process.env));

function withWorktree(files?: Record<string, string>) {
  const scratch = scratchFolder();
  const root = makeRepository(join(scratch, 'project'), files);
  const folder = join(scratch, 'worktrees', 'agent');
  git(root, 'worktree', 'add', folder);
  const privateFolder = join(scratch, 'private');
  return {
    scratch,
    root,
    folder,
    snapshots: new Snapshots(runner, { root, folder, privateFolder }),
  };
}

test('hooks that are defined in git’s settings do not run on an agent’s files', async (context) => {
  const { scratch, root, folder, snapshots } = withWorktree();
  const marker = join(scratch, 'ran');
  git(root, 'config', 'hook.mine.command', `touch '${marker}' #`);
  for (const event of ['post-checkout', 'post-index-change', 'reference-transaction']) {
    git(root, 'config', '--add', 'hook.mine.event', event);
  }
  git(root, 'branch', 'other');
  context.skip(!existsSync(marker), 'This git takes no hooks from its settings.');
  rmSync(marker);

  writeFiles(folder, { 'new.txt': 'new' });
  await snapshots.keep('agent', await snapshots.take());
  await checkOutBranch(runner, root, { path: join(scratch, 'other'), branch: 'other' });
  expect(existsSync(marker)).toBe(false);
});

test('an empty line keeps its place in a diff under `diff.suppressBlankEmpty`', async () => {
  const { root, folder, snapshots } = withWorktree({ a: '1\n\n3\n' });
  git(root, 'config', 'diff.suppressBlankEmpty', 'true');
  writeFiles(folder, { a: '1\n\nthree\n' });
  const range = { from: git(root, 'rev-parse', 'HEAD'), to: (await snapshots.take()).tree };
  const hunks = await readHunks(await snapshots.checkout(), range, [
    { path: 'a', movedFrom: null },
  ]);
  expect(hunks).toEqual(['@@ -1,3 +1,3 @@\n 1\n \n-3\n+three\n']);
});

test('a fetch prunes none of the user’s tags, and leaves FETCH_HEAD to their own pull', async () => {
  const { scratch, root } = withWorktree();
  git(root, 'remote', 'add', 'origin', makeRepository(join(scratch, 'remote')));
  git(root, 'config', 'fetch.prune', 'true');
  git(root, 'config', 'fetch.pruneTags', 'true');
  git(root, 'tag', 'unpushed');
  await fetchBranch(runner, root, 'origin', 'main');
  expect(git(root, 'branch', '--remotes')).toContain('origin/main');
  expect(git(root, 'tag')).toBe('unpushed');
  expect(existsSync(join(root, '.git', 'FETCH_HEAD'))).toBe(false);
});

test('a worktree is found where git spells its path another way', async () => {
  const { scratch, folder, snapshots } = withWorktree();
  renameSync(join(scratch, 'worktrees'), join(scratch, 'larger disk'));
  symlinkSync(join(scratch, 'larger disk'), join(scratch, 'worktrees'), 'junction');
  git(folder, 'worktree', 'repair');
  expect((await snapshots.take()).head).toBe(git(folder, 'rev-parse', 'HEAD'));
});

test('a file whose name only changes case is not in its own way', async () => {
  const folder = scratchFolder();
  writeFiles(folder, { Readme: 'one file' });
  // Two names for one file are what a disk that ignores case shows.
  if (!existsSync(join(folder, 'README'))) linkSync(join(folder, 'Readme'), join(folder, 'README'));
  const entry = { mode: '100644', id: '1' };
  const added = { path: 'README', from: null, to: entry };
  expect(await findOverwritten(folder, [added])).toEqual(['README']);
  const deleted = { path: 'Readme', from: entry, to: null };
  expect(await findOverwritten(folder, [added, deleted])).toEqual([]);
});
