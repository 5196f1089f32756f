import { mergeBase } from './branches.js';
import { type Git, ignoreRefusal } from './git.js';
import { mergeTrees } from './merge-tree.js';
import { listTips } from './tips.js';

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
  return [...new Set((await listTips(git, root, branch)).map(({ commit }) => commit))];
}

/** What the work and `tip` have in common: its start, and all that it has taken from `tip` since. */
async function sharedWith(git: Git, root: string, tip: string, { head, start }: Work) {
  const fork = await mergeBase(git, root, tip, head);
  if (!fork || fork === start) return start;
  const base = await mergeBase(git, root, start, fork);
  if (!base || base === fork) return start;
  return (await mergeTrees(git, root, { base, ours: start, theirs: fork })).tree;
}

/** The files that merging the work into `tip` would change. On a conflict, all that differ. */
async function missingFrom(git: Git, root: string, tip: string, work: Work) {
  const { tree, start } = work;
  const changed = (from: string, to: string) =>
    git.records(root, ['diff-tree', '-r', '-z', '--name-only', from, to]);
  // A git that is too old to merge in memory must still let an agent be removed.
  const merge = await sharedWith(git, root, tip, work)
    .then((base) => mergeTrees(git, root, { base, ours: tip, theirs: tree }))
    .catch(ignoreRefusal);
  if (merge?.isClean) return changed(tip, merge.tree);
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
