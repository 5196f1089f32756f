import type { Checkout } from '../../git/checkout.js';
import type { Snapshot } from '../../git/snapshots.js';
import { type Change, compareTrees, type Entry, isSameEntry, nameOf } from '../../git/trees.js';
import { parentsOf, statOf } from '../../git/swap-file.js';
import type { Evidence, Stretch, TouchedFile } from './record.js';
import { applyEdit, type Content, leadsTo, linesOf } from './replay.js';
import { explains, type Step } from './steps.js';

/** A deletion leaves its time on the nearest folder that is left. */
async function changeTimeOf(folder: string, path: string) {
  for (const each of [path, ...parentsOf(path), '.']) {
    const stats = await statOf(folder, each);
    if (stats) return stats.ctimeMs;
  }
  return 0;
}

async function readContent({ exact }: Checkout, entry: Entry | null): Promise<Content> {
  return entry && linesOf((await exact(['cat-file', 'blob', entry.id])).toString());
}

/** Whether replaying the patches gives the very change, which leaves no room for anyone else's. */
async function isPatched(checkout: Checkout, change: Change, all: Change[], steps: Step[]) {
  const { path, from, to } = change;
  const name = nameOf(path);
  const made = steps.flatMap(({ edits }) => edits?.get(name) ?? []);
  if (made.length === 0 || (from && to && from.mode !== to.mode)) return false;
  const replays = made.map(async (edit) => {
    if (edit.path !== name) {
      const source = all.find((each) => nameOf(each.path) === edit.path);
      const moved = await readContent(checkout, source?.from ?? null);
      return () => applyEdit(moved, edit);
    }
    if (edit.movedTo === null) return (content: Content) => applyEdit(content, edit);
    return (content: Content) => applyEdit(content, edit) && null;
  });
  const [before, after, edits] = await Promise.all([
    readContent(checkout, from),
    readContent(checkout, to),
    Promise.all(replays),
  ]);
  return leadsTo(before, after, edits);
}

/** Gives nothing for a change that only another agent's steps explain. */
async function judgeByTiming(folder: string, { path }: Change, agentId: string, steps: Step[]) {
  const time = await changeTimeOf(folder, path);
  const possible = steps.filter((step) => explains(step, nameOf(path), time));
  const edits = possible.filter((step) => step.edits);
  const likely = edits.length > 0 ? edits : possible;
  const own = likely.filter((step) => step.agentId === agentId);
  if (own.length === 0) return likely.length > 0 ? undefined : 'none';
  const ranCommand = possible.some((step) => step.agentId === agentId && !step.edits);
  return ranCommand && own.length === likely.length ? 'timing' : 'none';
}

function joinEvidence(first: TouchedFile, next: TouchedFile): Evidence {
  const both = [first.evidence, next.evidence];
  if (both.includes('none') || !isSameEntry(first.exact.to, next.exact.from)) return 'none';
  return both.includes('timing') ? 'timing' : 'content';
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
            evidence: joinEvidence(first, next),
          }
        : next,
    );
  }
  return [...byPath.values()];
}

export const touchedIn = (turns: Stretch[]): TouchedFile[] =>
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
  const own = steps.filter((step) => step.agentId === agentId);
  const touched: TouchedFile[] = [];
  for (const change of changes) {
    const evidence = (await isPatched(checkout, change, changes, own))
      ? 'content'
      : await judgeByTiming(checkout.folder, change, agentId, steps);
    const { path, ...exact } = change;
    if (evidence) touched.push({ path, exact, tree: trees.get(path) ?? null, evidence });
  }
  return touched;
}

const changeOf = ({ path, exact }: TouchedFile) => ({ path, ...exact });

/** A checkpoint can fall in the middle of a patch, so a turn's files are also judged as a whole. */
export async function judgeWholeTurn(
  checkout: Checkout,
  touched: TouchedFile[],
  { agentId, steps }: { agentId: string; steps: Step[] },
): Promise<TouchedFile[]> {
  const changes = touched.map(changeOf);
  const own = steps.filter((step) => step.agentId === agentId);
  const judged: TouchedFile[] = [];
  for (const file of touched) {
    const isOwn =
      file.evidence === 'content' || (await isPatched(checkout, changeOf(file), changes, own));
    judged.push(isOwn ? { ...file, evidence: 'content' } : file);
  }
  return judged;
}
