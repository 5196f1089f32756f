import { basename } from 'node:path';
import { messageOf } from '../../shared/errors.js';
import type { Folder } from '../../shared/project.js';
import { findRoot } from '../git/find-root.js';
import { type Git, GitMissingError } from '../git/git.js';
import { readHead } from '../git/head.js';

const NOT_A_REPOSITORY =
  'This folder is not a git repository. Run `git init` and commit to give each agent a worktree.';
const NO_COMMITS = 'This repository has no commits yet. Commit once to give each agent a worktree.';

const folderAt = (path: string, branch: string | null, noWorktrees: string | null): Folder => ({
  path,
  name: basename(path) || path,
  branch,
  noWorktrees,
});

/** Runs nothing from the folder, and never rejects. `path` is canonical. */
export async function describeFolder(git: Git, path: string): Promise<Folder> {
  try {
    const root = await findRoot(git, path);
    if (!root) return folderAt(path, null, NOT_A_REPOSITORY);
    const { branch, commit } = await readHead(git, root);
    return folderAt(root, branch, commit ? null : NO_COMMITS);
  } catch (error) {
    const lead = error instanceof GitMissingError ? '' : 'Git cannot read this folder: ';
    return folderAt(path, null, lead + messageOf(error));
  }
}

/** A project stays the folder that was trusted, even once a repository around it tracks it. */
export async function describeProject(git: Git, path: string): Promise<Folder> {
  const folder = await describeFolder(git, path);
  if (folder.path === path) return folder;
  const remedy = `This folder is now part of the repository at ${folder.path}. Open that to give each agent a worktree.`;
  return folderAt(path, null, remedy);
}
