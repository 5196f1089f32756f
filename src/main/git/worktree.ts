import { mkdir, rm } from 'node:fs/promises';
import { type Git, ignoreRefusal } from './git.js';

export interface Worktree {
  /** Must not exist yet, though its parent must. */
  path: string;
  branch: string;
}

/** Unlike `worktree prune`, leaves alone the user's own worktrees on a disk that is unplugged. */
const unregister = (git: Git, root: string, path: string) =>
  git.text(root, ['worktree', 'remove', '--force', path]).catch(ignoreRefusal);

async function checkOut(git: Git, root: string, path: string, args: string[], hooks: boolean) {
  // Fails if the folder exists, so the clean-up below removes only what was made here.
  await mkdir(path);
  try {
    await git.text(root, ['worktree', 'add', '--quiet', path, ...args], { hooks });
  } catch (error) {
    await rm(path, { recursive: true, force: true, maxRetries: 3 });
    await unregister(git, root, path);
    throw error;
  }
}

/** Makes a branch at `commit` and a worktree on it, or neither. */
export async function addWorktree(
  git: Git,
  root: string,
  { path, branch }: Worktree,
  commit: string,
): Promise<void> {
  try {
    await checkOut(git, root, path, ['--no-track', '-b', branch, commit], true);
  } catch (error) {
    // Without force, git keeps a branch that has work on it or is checked out elsewhere.
    await git.text(root, ['branch', '--delete', branch]).catch(ignoreRefusal);
    throw error;
  }
}

/** Checks a deleted worktree out again. No hook runs, since the branch holds an agent's work. */
export async function restoreWorktree(
  git: Git,
  root: string,
  { path, branch }: Worktree,
): Promise<void> {
  await unregister(git, root, path);
  await checkOut(git, root, path, [branch], false);
}
