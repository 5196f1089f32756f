import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Git } from '../git/git.js';
import { SIGNATURE } from '../git/signature.js';
import { Snapshots } from '../git/snapshots.js';

const STATUS = ['status', '--porcelain', '-z', '--no-renames', '-uall', '--ignore-submodules'];

export const countUncommitted = async (git: Git, root: string): Promise<number> =>
  (await git.records(root, STATUS)).length;

interface Copy {
  agentId: string;
  root: string;
  /** A new worktree at `commit`. */
  cwd: string;
  commit: string;
  /** Where a temporary folder may be made. */
  scratch: string;
}

/** Gives a worktree the main checkout's files, byte for byte. Returns a hidden commit of them. */
export async function copyUncommitted(git: Git, copy: Copy): Promise<string> {
  const { agentId, root, cwd, commit } = copy;
  const indexes = await mkdtemp(join(copy.scratch, 'indexes-'));
  const snapshotsOf = (folder: string, name: string) =>
    new Snapshots(git, { root, folder, privateFolder: join(indexes, name) });
  try {
    const { exact, tree } = await snapshotsOf(root, 'from').take();
    await snapshotsOf(cwd, 'to').restore(exact);
    const message = ['-m', 'Uncommitted changes that an agent began with'];
    const commitTree = ['commit-tree', '--no-gpg-sign', ...message, '-p', commit, tree];
    const start = await git.text(root, commitTree, { env: SIGNATURE });
    await git.text(root, ['update-ref', `refs/weft/${agentId}/start`, start]);
    return start;
  } finally {
    await rm(indexes, { recursive: true, force: true });
  }
}

/** Without them, a worktree that is checked out again would seem to have undone those changes. */
export async function reapplyUncommitted(git: Git, cwd: string, base: string, start: string) {
  if (start === base || (await git.text(cwd, ['rev-parse', 'HEAD'])) !== base) return;
  await git.text(cwd, ['read-tree', '-m', '-u', base, start]);
  await git.text(cwd, ['reset', '--quiet']);
}
