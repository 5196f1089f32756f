import type { Git } from '../../git/git.js';
import { treeOf } from '../../git/known-trees.js';
import { listTips, type Tip } from '../../git/tips.js';

export type BaseTip = Pick<Tip, 'name' | 'commit' | 'tree'>;

export interface Base {
  /** Null if the agents began on a detached HEAD. */
  branch: string | null;
  commit: string;
}

/** Where work is headed: to the remote's branch, the local one, or whichever is ahead. */
export type Destination = 'remote' | 'local' | 'newer';

/** The base as it is now. Never asks the network. */
export async function readTip(
  git: Git,
  root: string,
  base: Base,
  to: Destination,
): Promise<BaseTip> {
  const { branch, commit } = base;
  if (branch === null) {
    return { name: commit.slice(0, 7), commit, tree: await treeOf(git, root, commit) };
  }
  const tips = await listTips(git, root, branch);
  const local = tips.find((tip) => tip.remote === null);
  const remotes = tips.filter((tip) => tip !== local);
  const remote =
    remotes.find(({ name }) => name === local?.upstream) ??
    remotes.find((tip) => tip.remote === 'origin') ??
    remotes[0];
  const prefersRemote = to === 'remote' || (to === 'newer' && local?.isBehind);
  const tip = prefersRemote ? (remote ?? local) : (local ?? remote);
  if (tip) return tip;
  throw new Error(`The branch ${branch} is gone.`);
}
