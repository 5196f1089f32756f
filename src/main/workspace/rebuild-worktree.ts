import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { type Git, ignoreRefusal } from '../git/git.js';
import { Snapshots } from '../git/snapshots.js';
import { checkOutBranch, discardWorktree, type Worktree } from '../git/worktree.js';

const siteOf = (path: string) => `${path}.restoring`;

/** Git names its record of a worktree after the folder. */
const unfinishedOf = (path: string) => join(siteOf(path), basename(path));

/** Clears away what a rebuild that broke off has left, which holds its branch but nobody's work. */
export async function discardUnfinished(git: Git, root: string, path: string): Promise<void> {
  if (!existsSync(siteOf(path))) return;
  await discardWorktree(git, root, unfinishedOf(path));
  await rm(siteOf(path), { recursive: true, force: true });
}

/**
 * Checks a branch out again and lets `fill` bring back the rest. All that happens beside `path`,
 * which therefore holds every file or does not exist, whenever Weft is killed.
 */
export async function rebuildWorktree(
  git: Git,
  root: string,
  { path, branch }: Worktree,
  fill: (folder: string, snapshots: Snapshots) => Promise<unknown>,
): Promise<void> {
  const folder = unfinishedOf(path);
  await discardUnfinished(git, root, path);
  // Git still lists a worktree that was deleted by hand, and would keep its branch for it.
  await git.text(root, ['worktree', 'remove', path]).catch(ignoreRefusal);
  await mkdir(siteOf(path));
  try {
    await checkOutBranch(git, root, { path: folder, branch });
    await fill(
      folder,
      new Snapshots(git, { root, folder, privateFolder: join(siteOf(path), '.index') }),
    );
    // Git would move it into a folder that has appeared meanwhile.
    if (existsSync(path)) throw new Error(`${path} is in the way. Move it, then restore again.`);
    await git.text(root, ['worktree', 'move', folder, path]);
  } finally {
    await discardUnfinished(git, root, path);
  }
}
