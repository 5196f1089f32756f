import type { Checkout } from '../../git/checkout.js';
import { readChangedLines } from '../../git/diff.js';
import type { Snapshot } from '../../git/snapshots.js';
import { type Change, compareTrees, isSameEntry, nameOf } from '../../git/trees.js';
import { parentsOf, statOf } from '../../git/write-files.js';
import type { TouchedFile, TurnRecord } from './record.js';
import { explains, type Step } from './steps.js';

/** A deletion leaves its time on the nearest folder that is left. */
async function changeTimeOf(folder: string, path: string) {
  for (const each of [path, ...parentsOf(path), '.']) {
    const stats = await statOf(folder, each);
    if (stats) return stats.ctimeMs;
  }
  return 0;
}

/** Whether the edits account for every changed line, so nobody else wrote the file before them. */
async function areWholeChange(checkout: Checkout, { path, from, to }: Change, steps: Step[]) {
  const made = steps.flatMap(({ edits }) => edits?.get(nameOf(path)) ?? []);
  if (!from) return made.some(({ change, movedTo }) => change === 'add' || movedTo !== null);
  if (!to) return true;
  const lines = made.flatMap(({ diff }) => diff.split('\n').map((line) => line.slice(1).trim()));
  const known = new Set(['', ...lines]);
  return (await readChangedLines(checkout, from.id, to.id)).every((line) => known.has(line.trim()));
}

async function authorOf(checkout: Checkout, change: Change, agentId: string, steps: Step[]) {
  const time = await changeTimeOf(checkout.folder, change.path);
  const name = nameOf(change.path);
  const possible = steps.filter((step) => explains(step, name, time));
  const edits = possible.filter((step) => step.edits);
  const likely = edits.length > 0 ? edits : possible;
  const own = likely.filter((step) => step.agentId === agentId);
  if (own.length === 0) return likely.length > 0 ? 'another-agent' : 'unknown';
  if (own.length < likely.length) return 'unknown';
  if (edits.length === 0) return 'agent';
  const allOwn = steps.filter((step) => step.agentId === agentId);
  return (await areWholeChange(checkout, change, allOwn)) ? 'agent' : 'unknown';
}

/** One entry for each file, from its first state to its last. */
export function joinTouched(files: TouchedFile[]): TouchedFile[] {
  const byPath = new Map<string, TouchedFile>();
  for (const next of files) {
    const first = byPath.get(next.path);
    const tree = first?.tree && { from: first.tree.from, to: (next.tree ?? first.tree).to };
    byPath.set(
      next.path,
      first
        ? {
            path: next.path,
            exact: { from: first.exact.from, to: next.exact.to },
            tree: tree ?? next.tree,
            isOwn: first.isOwn && next.isOwn && isSameEntry(first.exact.to, next.exact.from),
          }
        : next,
    );
  }
  return [...byPath.values()];
}

export const touchedIn = (turns: TurnRecord[]): TouchedFile[] =>
  joinTouched(turns.flatMap(({ touched }) => touched));

/** What changed between two moments of a turn, less what was plainly another agent's work. */
export async function findTouched(
  checkout: Checkout,
  { from, to }: { from: Snapshot; to: Snapshot },
  { agentId, steps }: { agentId: string; steps: Step[] },
): Promise<TouchedFile[]> {
  const [changes, committed] = await Promise.all([
    compareTrees(checkout.exact, from.exact, to.exact),
    compareTrees(checkout.exact, from.tree, to.tree),
  ]);
  const trees = new Map(committed.map(({ path, ...sides }) => [path, sides]));
  const touched: TouchedFile[] = [];
  for (const change of changes) {
    const author = await authorOf(checkout, change, agentId, steps);
    if (author === 'another-agent') continue;
    const { path, ...exact } = change;
    touched.push({ path, exact, tree: trees.get(path) ?? null, isOwn: author === 'agent' });
  }
  return touched;
}
