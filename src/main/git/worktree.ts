import { mkdir, rm } from 'node:fs/promises';
import { type Git, ignoreRefusal } from './git.js';

export interface Worktree {
  /** Must not exist yet, though its parent must. */
  path: string;
  branch: string;
}

/**
 * Unlike `worktree prune`, leaves alone the user's own worktrees on a disk that is unplugged. The
 * second `--force` is for one whose checkout was killed, which git leaves locked.
 */
const unregister = (git: Git, root: string, path: string) =>
  git.text(root, ['worktree', 'remove', '--force', '--force', path]).catch(ignoreRefusal);

/** For a worktree that was just made, and holds nobody's work. */
export async function discardWorktree(git: Git, root: string, path: string): Promise<void> {
  await rm(path, { recursive: true, force: true, maxRetries: 3 });
  await unregister(git, root, path);
}

async function checkOut(git: Git, root: string, path: string, branch: string, hooks: boolean) {
  // Fails if the folder exists, so the clean-up below removes only what was made here.
  await mkdir(path);
  try {
    await git.text(root, ['worktree', 'add', '--quiet', '--', path, branch], { hooks });
  } catch (error) {
    await discardWorktree(git, root, path);
    throw error;
  }
}

/** Makes a branch at `commit` and a worktree on it, or neither. */
export async function addWorktree(
  git: Git,
  root: string,
  { path, branch }: Worktree,
  { commit, hooks }: { commit: string; hooks: boolean },
): Promise<void> {
  // Fails if the branch exists, so the clean-up below deletes only what was made here.
  await git.text(root, ['branch', '--no-track', '--', branch, commit]);
  try {
    await checkOut(git, root, path, branch, hooks);
  } catch (error) {
    await deleteBranch(git, root, branch, commit);
    throw error;
  }
}

/** Keeps a branch that has moved on from `commit`. */
export const deleteBranch = (git: Git, root: string, branch: string, commit: string) =>
  git.text(root, ['update-ref', '-d', `refs/heads/${branch}`, commit]).catch(ignoreRefusal);

/** Checks out a branch that exists. No hook runs, since it may hold an agent's work. */
export async function checkOutBranch(
  git: Git,
  root: string,
  { path, branch }: Worktree,
): Promise<void> {
  await unregister(git, root, path);
  await checkOut(git, root, path, branch, false);
}
