import { type Git, ignoreRefusal } from './git.js';
import { SIGNATURE } from './signature.js';

/** A worktree's work. All but `base` are object ids. */
interface Work {
  /** Its files, as git would commit them. */
  tree: string;
  head: string;
  /** What the work is measured from. */
  start: string;
  /** The branch that it is meant for. */
  base: string | null;
}

interface Unlanded {
  files: string[];
  commits: number;
}

/** The branch here and on each remote, since work may have been merged on either. */
async function tipsOf(git: Git, root: string, branch: string | null) {
  if (branch === null) return [];
  const refs = [`refs/heads/${branch}`, `refs/remotes/*/${branch}`];
  const tips = await git.text(root, ['for-each-ref', '--format=%(objectname)', ...refs]);
  return [...new Set(tips.split('\n').filter(Boolean))];
}

/** The files that merging the work into `tip` would change. On a conflict, all that differ. */
async function missingFrom(git: Git, root: string, tip: string, { tree, head, start }: Work) {
  // With `start` as a parent of both sides, only what came after it counts.
  const side = (files: string, parent: string) =>
    git.text(root, ['commit-tree', '--no-gpg-sign', '-p', parent, '-p', start, files], {
      env: SIGNATURE,
    });
  const sides = await Promise.all([side(`${tip}^{tree}`, tip), side(tree, head)]);
  const changed = (from: string, to: string) =>
    git.records(root, ['diff-tree', '-r', '-z', '--name-only', from, to]);
  const merged = await git
    .text(root, ['merge-tree', '--write-tree', ...sides])
    .catch(ignoreRefusal);
  if (merged) return changed(tip, merged);
  const [own, unlike] = await Promise.all([changed(start, tree), changed(tip, tree)]);
  const unlikeTip = new Set(unlike);
  return own.filter((path) => unlikeTip.has(path));
}

/**
 * What the base lacks of some work. It goes by content, so a squash or a cherry-pick lands work as
 * a merge does. Runs in the project's folder, where no attributes of an agent's apply.
 */
export async function findUnlanded(git: Git, root: string, work: Work): Promise<Unlanded> {
  const tips = await tipsOf(git, root, work.base);
  const [count, ...missing] = await Promise.all([
    git.text(root, ['rev-list', '--count', work.head, '--not', work.start, ...tips, '--']),
    ...(tips.length > 0 ? tips : [work.start]).map((tip) => missingFrom(git, root, tip, work)),
  ]);
  const [files = []] = missing.toSorted((a, b) => a.length - b.length);
  return { files, commits: files.length > 0 ? Number(count) : 0 };
}
