import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Git } from '../../../src/main/git/git.js';
import { repositoryOf } from '../../../src/main/git/git-folder.js';
import { mergeTrees } from '../../../src/main/git/merge-tree.js';
import { Snapshots } from '../../../src/main/git/snapshots.js';
import { commitFiles, git as userGit, writeFiles } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

const git = new Git(Promise.resolve(process.env));

function init(folder: string, ...options: string[]) {
  userGit(folder, 'init', ...options, 'project');
  commitFiles(join(folder, 'project'), { 'a.txt': 'a\n' });
  return join(folder, 'project');
}

const LAYOUTS = {
  'that uses SHA-256': (folder) => init(folder, '--object-format=sha256'),
  'whose git folder is elsewhere': (folder) => init(folder, '--separate-git-dir=else where é'),
  'that is itself a worktree'(folder) {
    userGit(init(folder), 'worktree', 'add', '../linked');
    return join(folder, 'linked');
  },
};

test.each(Object.keys(LAYOUTS))('checkpoints and merges work in a project %s', async (layout) => {
  const folder = scratchFolder();
  const root = LAYOUTS[layout](folder);
  expect(repositoryOf(root)).toBe(
    userGit(root, 'rev-parse', '--path-format=absolute', '--git-common-dir'),
  );
  const snapshots = new Snapshots(git, { root, folder: root, privateFolder: join(folder, 'own') });
  const first = await snapshots.take();

  const ours = commitFiles(root, { 'b.txt': 'b\n' });
  expect((await snapshots.take()).head).toBe(ours);
  const packed = commitFiles(root, { 'c.txt': 'c\n' });
  userGit(root, 'pack-refs', '--all');
  writeFiles(root, { 'a.txt': 'edited\n' });
  const last = await snapshots.take();
  expect(last.head).toBe(packed);

  const { tree } = await mergeTrees(git, root, {
    base: packed,
    ours: first.tree,
    theirs: last.tree,
  });
  expect(userGit(root, 'ls-tree', '--name-only', tree)).toBe('a.txt');
  expect(userGit(root, 'show', `${tree}:a.txt`)).toBe('edited');
});
