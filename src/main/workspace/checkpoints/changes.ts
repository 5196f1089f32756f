import type { ChangedFile, Changes, Range } from '../../../shared/review.js';
import { markGenerated, readHunks, readPatch } from '../../git/diff.js';
import type { TurnRecord } from './record.js';
import type { Tracker } from './tracker.js';

export async function turnOf(tracker: Tracker, turnId: string): Promise<TurnRecord> {
  const turn = await tracker.findTurn(turnId);
  if (turn) return turn;
  throw new Error('That turn has no checkpoint: Weft did not see it run, or it was rewound.');
}

/** Looks at the disk first, so that edits made by hand count too. */
async function rangeNow(tracker: Tracker, turnId: string | undefined): Promise<Range> {
  const current = await tracker.refresh();
  if (turnId === undefined) return tracker.rangeOf(tracker.stretches, current);
  const turn = await turnOf(tracker, turnId);
  if (tracker.steps) return tracker.rangeOf([turn], turn.after);
  return { from: turn.before.tree, to: turn.after.tree };
}

/** What changed in one turn, or in all. */
export async function changesOf(tracker: Tracker, turnId?: string): Promise<Changes> {
  const range = await rangeNow(tracker, turnId);
  const checkout = await tracker.repository.checkout();
  return {
    range,
    files: await markGenerated(checkout, await tracker.filesIn(range)),
    turns: (await tracker.turns()).map(({ id, title }) => ({ id, title })),
  };
}

export async function patchOf(tracker: Tracker, turnId?: string): Promise<Buffer> {
  const range = await rangeNow(tracker, turnId);
  return readPatch(await tracker.repository.checkout(), range);
}

export async function hunksOf(
  tracker: Tracker,
  range: Range,
  files: Pick<ChangedFile, 'path' | 'movedFrom'>[],
): Promise<string[]> {
  return readHunks(await tracker.repository.checkout(), range, files);
}
