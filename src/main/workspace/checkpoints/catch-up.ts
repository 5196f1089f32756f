import { asCheckedOut } from '../../git/as-committed.js';
import { mergeBase } from '../../git/branches.js';
import type { Git } from '../../git/git.js';
import { mergeTrees } from '../../git/merge-tree.js';
import type { Snapshots } from '../../git/snapshots.js';
import { compareTrees, type Entry, nameOf, type RawPath } from '../../git/trees.js';
import type { Checkpoint } from './record.js';

type Files = [RawPath, Entry | null][];

/**
 * A checkpoint with what has been committed since, up to `tip`. Where both changed the same lines
 * the commit wins, being the later, and the file is among the `overruled`.
 */
export async function withLaterCommits(
  git: Git,
  repository: Snapshots,
  checkpoint: Checkpoint,
  tip: string,
): Promise<{ checkpoint: Checkpoint; overruled: string[] }> {
  const checkout = await repository.checkout();
  const { folder: root, exact: run } = checkout;
  const base = checkpoint.head && (await mergeBase(git, root, checkpoint.head, tip));
  if (!base || base === tip) return { checkpoint, overruled: [] };

  const { tree, conflicts } = await mergeTrees(git, root, {
    base,
    ours: tip,
    theirs: checkpoint.tree,
  });
  const changesTo = async (target: string, inConflict: boolean): Promise<Files> =>
    (await compareTrees(run, checkpoint.tree, target))
      .filter(({ path }) => conflicts.includes(nameOf(path)) === inConflict)
      .map(({ path, to }) => [path, to]);
  const [merged, overruled] = await Promise.all([changesTo(tree, false), changesTo(tip, true)]);
  const committed = [...merged, ...overruled];
  const onDisk: Files = [];
  for (const [path, entry] of committed) {
    onDisk.push([path, entry && (await asCheckedOut(checkout, nameOf(path), entry))]);
  }
  return {
    checkpoint: {
      exact: await repository.treeOf(onDisk, checkpoint.exact),
      tree: await repository.treeOf(committed, checkpoint.tree),
      head: tip,
    },
    overruled: overruled.map(([path]) => nameOf(path)),
  };
}

/**
 * The files after a teardown, with the work that it deleted or reset to `commit` as it was `before`.
 * Any other change may be the user's.
 */
export async function despiteTeardown(
  snapshots: Snapshots,
  { before, after, commit }: { before: Checkpoint; after: Checkpoint; commit: string },
): Promise<Checkpoint> {
  const { exact: run } = await snapshots.checkout();
  const changes = await compareTrees(run, before.exact, after.exact);
  if (changes.length === 0) return after;
  const work = new Set(
    (await compareTrees(run, commit, after.tree)).flatMap(({ path, to }) => (to ? path : [])),
  );
  const undone = changes.filter(({ path }) => !work.has(path));
  const files = undone.map(({ path, from }): Files[number] => [path, from]);
  return { ...after, exact: await snapshots.treeOf(files, after.exact) };
}
