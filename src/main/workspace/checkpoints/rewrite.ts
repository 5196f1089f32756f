import pLimit from 'p-limit';
import type { Restored } from '../../../shared/review.js';
import { asCheckedOut } from '../../git/as-committed.js';
import { compareTrees, type Entry, isSameEntry, nameOf, type RawPath } from '../../git/trees.js';
import type { Evidence, Rewrite, TouchedFile, TurnRecord } from './record.js';
import { touchedIn } from './shared-checkout.js';
import type { Tracker } from './tracker.js';

const CONVERTED_AT_ONCE = 4;

/** What to write: the files of `target`, or only those in `expected` that are still as it says. */
export interface Plan {
  target: string;
  expected?: Map<RawPath, Entry | null>;
  /** Files that are left alone in any case. */
  kept?: RawPath[];
}

async function planTouched(
  tracker: Tracker,
  touched: TouchedFile[],
  enough: Evidence[],
): Promise<Plan> {
  const own = touched.filter(({ evidence }) => enough.includes(evidence));
  return {
    target: await tracker.snapshots.treeOf(own.map(({ path, exact }) => [path, exact.from])),
    expected: new Map(own.map(({ path, exact }) => [path, exact.to])),
    kept: touched
      .filter(
        ({ evidence, exact }) => !enough.includes(evidence) && !isSameEntry(exact.from, exact.to),
      )
      .map(({ path }) => path),
  };
}

/** Takes back what `turns` did. In a shared checkout, only what is provably the agent's. */
export async function planRewind(tracker: Tracker, turns: TurnRecord[]): Promise<Plan> {
  if (!tracker.steps && turns[0]) return { target: turns[0].before.exact };
  return planTouched(tracker, touchedIn(turns), ['content']);
}

/** Takes back all that the agent's diff shows of the files with these names. */
export async function planDiscard(tracker: Tracker, names: string[]): Promise<Plan> {
  const { start } = tracker.place;
  const { stretches } = tracker;
  if (start === null) {
    // The user has picked these with their diff in view, so they need no proof.
    const picked = touchedIn(stretches).filter(({ path }) => names.includes(nameOf(path)));
    return planTouched(tracker, picked, ['content', 'timing']);
  }
  const checkout = await tracker.snapshots.checkout();
  const differencesOf = async (tree: string) => {
    const changes = await compareTrees(checkout.exact, start, tree);
    const wanted = changes.filter(({ path }) => names.includes(nameOf(path)));
    return new Map(wanted.map((change) => [change.path, change]));
  };
  const current = await tracker.look();
  const first = stretches[0]?.before ?? current;
  const [changes, onDisk, changedAtFirst, onDiskAtFirst] = await Promise.all([
    differencesOf(current.tree),
    differencesOf(current.exact),
    differencesOf(first.tree),
    differencesOf(first.exact),
  ]);
  const files: [RawPath, Entry | null][] = [];
  const expected = new Map<RawPath, Entry | null>();
  for (const { path, from } of changes.values()) {
    // The first checkpoint has the very bytes that the agent found, where it has that version.
    const original = changedAtFirst.has(path)
      ? from && (await asCheckedOut(checkout, nameOf(path), from))
      : (onDiskAtFirst.get(path)?.to ?? from);
    files.push([path, original]);
    expected.set(path, (onDisk.get(path) ?? { to: from }).to);
  }
  return { target: await tracker.snapshots.treeOf(files), expected };
}

/** Makes the files what checking `tree` out would, and leaves the others' bytes as they are. */
export async function planTree(tracker: Tracker, tree: string): Promise<Plan> {
  const checkout = await tracker.snapshots.checkout();
  const current = await tracker.look();
  const [changes, converted] = await Promise.all([
    compareTrees(checkout.exact, current.tree, tree),
    compareTrees(checkout.exact, current.tree, current.exact),
  ]);
  const onDisk = new Map(converted.map(({ path, to }) => [path, to]));
  const files = await pLimit(CONVERTED_AT_ONCE).map(
    changes,
    async ({ path, to }): Promise<[RawPath, Entry | null]> => [
      path,
      to && converted.length > 0 ? await asCheckedOut(checkout, nameOf(path), to) : to,
    ],
  );
  return {
    target: await tracker.snapshots.treeOf(files),
    expected: new Map(changes.map(({ path, from }) => [path, onDisk.get(path) ?? from])),
  };
}

/** Takes a rewrite back, except for files that have changed again since. */
export async function planUndo(tracker: Tracker, { before, after }: Rewrite): Promise<Plan> {
  const { exact } = await tracker.snapshots.checkout();
  // A rewrite that broke off has no `after`, and may have reached any file.
  const changes = await compareTrees(exact, before, after ?? (await tracker.look()).exact);
  return { target: before, expected: new Map(changes.map(({ path, to }) => [path, to])) };
}

/** The files after a rewrite, less what was saved meanwhile, which its undo must not take back. */
async function resultOf(tracker: Tracker, before: string, written: Map<RawPath, Entry | null>) {
  const { exact: now } = await tracker.look();
  const changes = await compareTrees((await tracker.snapshots.checkout()).exact, before, now);
  const foreign = changes.flatMap(({ path, from, to }): [RawPath, Entry | null][] => {
    const own = written.get(path);
    if (own === undefined) return [[path, from]];
    return to && !isSameEntry(own, to) ? [[path, own]] : [];
  });
  if (foreign.length === 0) return now;
  const exact = await tracker.snapshots.treeOf(foreign, now);
  await tracker.keep({ exact, tree: exact });
  return exact;
}

/** Carries a plan out. `remember` hears how to undo it before a file is touched, and again after. */
export async function rewrite(
  tracker: Tracker,
  { target, expected, kept = [] }: Plan,
  remember: (files: Rewrite, outcome: Restored) => Promise<void> = async () => {},
): Promise<Restored> {
  const left = new Set(kept);
  const written = new Map<RawPath, Entry | null>();
  const outcome = () => ({
    restored: [...written.keys()].filter((path) => !left.has(path)).length,
    kept: [...left].map(nameOf),
  });
  let before = '';
  const late = await tracker.snapshots.restore(target, {
    only({ path, from, to }) {
      const entry = expected ? expected.get(path) : from;
      if (entry === undefined) return false;
      const isAsExpected = isSameEntry(entry, from);
      if (isAsExpected) written.set(path, to);
      else left.add(path);
      return isAsExpected;
    },
    async beforeWriting(current) {
      before = current.exact;
      await tracker.keep(current);
      await remember({ before, after: null }, outcome());
    },
  });
  for (const path of late) {
    written.delete(path);
    left.add(path);
  }
  await remember({ before, after: await resultOf(tracker, before, written) }, outcome());
  return outcome();
}
