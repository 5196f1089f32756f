import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Git, GitError } from '../../../src/main/git/git.js';
import { findUnlanded } from '../../../src/main/git/unlanded.js';
import { commitFiles, makeRepository, git as userGit } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

const git = new Git(Promise.resolve(process.env));

function repository(files = {}) {
  const root = makeRepository(scratchFolder(), { a: 'a\n', b: 'b\n', ...files });
  userGit(root, 'branch', 'work');
  const on = (branch: string, changes: Record<string, string>) => {
    userGit(root, 'switch', branch);
    const commit = commitFiles(root, changes);
    userGit(root, 'switch', 'main');
    return commit;
  };
  const unlanded = async (start: string) => {
    const head = userGit(root, 'rev-parse', 'work');
    const work = { tree: `${head}^{tree}`, head, start, base: 'main' };
    return (await findUnlanded(git, root, work)).files;
  };
  return { root, on, unlanded, first: userGit(root, 'rev-parse', 'HEAD') };
}

test('no merge driver runs, so none can make work seem landed', async () => {
  const { root, on, unlanded, first } = repository({ '.gitattributes': 'a merge=keep\n' });
  userGit(root, 'config', 'merge.keep.driver', 'touch ran');
  on('work', { a: 'work\n' });
  on('main', { a: 'main\n' });
  expect(await unlanded(first)).toEqual(['a']);
  expect(existsSync(join(root, 'ran'))).toBe(false);
});

test('neither what it started with nor what it has merged from the base counts as its work', async () => {
  const { root, on, unlanded } = repository();
  const start = on('work', { copied: 'in\n' });
  on('main', { b: 'second\n' });
  userGit(root, 'switch', 'work');
  userGit(root, 'merge', '--no-edit', 'main');
  on('work', { a: 'work\n' });
  on('main', { b: 'third\n' });
  expect(await unlanded(start)).toEqual(['a']);
  on('main', { a: 'work\n' });
  expect(await unlanded(start)).toEqual([]);
});

test('a git that cannot merge in memory goes by whole files', async () => {
  const text = git.text.bind(git);
  const old = vi.spyOn(git, 'text').mockImplementation(async (folder, args, options) => {
    if (args[0] === 'merge-tree') throw new GitError('usage: git merge-tree', 129);
    return text(folder, args, options);
  });
  onTestFinished(() => old.mockRestore());
  const { on, unlanded, first } = repository();
  on('work', { a: 'work\n', b: 'work\n' });
  on('main', { b: 'work\n' });
  expect(await unlanded(first)).toEqual(['a']);
});
