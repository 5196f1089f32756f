import { existsSync } from 'node:fs';
import { rm, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { listBranches } from '../git/branches.js';
import { Git, ignoreRefusal } from '../git/git.js';
import { Snapshots } from '../git/snapshots.js';
import { compareTrees } from '../git/trees.js';
import { deleteBranch, discardWorktree } from '../git/worktree.js';

/** A worktree that is being made for an agent that is not on disk yet. */
export const arrivalSchema = z.object({
  root: z.string(),
  path: z.string(),
  branch: z.string(),
  commit: z.string(),
  isNewBranch: z.boolean(),
});
export type Arrival = z.infer<typeof arrivalSchema>;

/** Missing files do not count, since the checkout may have been cut short. */
async function holdsWork(git: Git, agentId: string, { root, path, commit }: Arrival) {
  const privateFolder = `${path}.index`;
  try {
    const snapshots = new Snapshots(git, { root, folder: path, privateFolder });
    const { tree } = await snapshots.take();
    const copied = ['rev-parse', '--verify', `refs/weft/${agentId}/start`];
    const start = (await git.text(root, copied).catch(ignoreRefusal)) ?? commit;
    const changes = await compareTrees((await snapshots.checkout()).exact, start, tree);
    return changes.some(({ to }) => to);
  } finally {
    await rm(privateFolder, { recursive: true, force: true });
  }
}

/** Takes away the worktree and branch of an agent that never came to be, unless they hold work. */
export async function undoArrival(
  env: Promise<NodeJS.ProcessEnv>,
  agentId: string,
  arrival: Arrival,
): Promise<void> {
  const { root, path, branch, commit, isNewBranch } = arrival;
  const git = new Git(env);
  if (existsSync(join(path, '.git'))) {
    if (await holdsWork(git, agentId, arrival)) throw new Error('Files in it have changed.');
  } else if (existsSync(path)) {
    // Refuses unless the folder is empty.
    await rmdir(path);
  }
  await discardWorktree(git, root, path);
  const { branches } = await listBranches(git, root);
  const isFree = branches.some(({ name, isCheckedOut }) => name === branch && !isCheckedOut);
  if (isNewBranch && isFree) await deleteBranch(git, root, branch, commit);
}
