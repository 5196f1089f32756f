import { type Entry, type Ledger, withTip } from './ledger.js';
import type { Work } from './work.js';

const MAX_REMEMBERED = 20;

/** An agent, as the queue knows it. */
export interface Lander {
  work: Work;
  ledger: Ledger;
}

interface Moving {
  entry: Entry;
  isUndo: boolean;
}

function moveOf({ entry: { parent, commit, message }, isUndo }: Moving) {
  const [from, to] = isUndo ? [commit ?? parent, parent] : [parent, commit ?? parent];
  const reason = `weft: ${isUndo ? 'undo' : 'land'} ${message.split('\n', 1)[0]}`;
  return [{ from, to }, reason] as const;
}

async function moveStart(work: Work, { entry: { start, commit, parent }, isUndo }: Moving) {
  if (!isUndo) return work.start === start.from ? work.setStart(start.to) : undefined;
  // The landing may have come back into the worktree as part of the base.
  if (work.baseCommit === commit) return work.setStart(parent);
  return (await work.startsAfter(start.to)) ? work.setStart(start.from) : undefined;
}

/** Makes the agent's diff and its ledger agree with a branch that has moved. */
async function follow({ work, ledger }: Lander, moving: Moving) {
  const { entry, isUndo } = moving;
  // The tile has to tell of the move even if the disk is full.
  await moveStart(work, moving).finally(() => {
    const { landed } = ledger.record;
    const earlier = withTip(landed, entry.branch, entry.commit ?? entry.parent);
    return ledger.save({
      moving: null,
      isQueued: false,
      setAside: null,
      message: isUndo ? entry.message : null,
      landed: isUndo ? landed.slice(0, -1) : [...earlier, entry].slice(-MAX_REMEMBERED),
    });
  });
}

/** Lands a commit or takes it back, in steps that `recoverMove` can go on from. */
export async function carryOut(lander: Lander, moving: Moving): Promise<boolean> {
  const { work, ledger } = lander;
  const noted = ledger.save({ moving });
  let hasMoved = false;
  try {
    const { branch, commit } = moving.entry;
    if (commit === null) await noted;
    hasMoved = commit === null || (await work.branch(branch).move(...moveOf(moving), noted));
  } finally {
    if (!hasMoved) await ledger.save({ moving: null });
  }
  if (hasMoved) await follow(lander, moving);
  return hasMoved;
}

/** Finds out how far a move had come when Weft was killed. */
export async function recoverMove(lander: Lander): Promise<void> {
  const { work, ledger } = lander;
  const { moving } = ledger.record;
  if (!moving) return;
  const { branch, commit, parent } = moving.entry;
  const base = work.branch(branch);
  const hasMoved =
    (await base.finishMove(...moveOf(moving))) ||
    (await base.contains(commit ?? parent)) !== moving.isUndo;
  await (hasMoved ? follow(lander, moving) : ledger.save({ moving: null }));
}

/** Takes back what an agent was told on the strength of a commit that has been undone. */
export async function forgetCommit(lander: Lander, commit: string): Promise<void> {
  const { landed, setAside } = lander.ledger.record;
  const entry = landed.at(-1);
  if (entry?.commit === null && entry.parent === commit)
    await follow(lander, { entry, isUndo: true });
  if (setAside?.cause === 'conflict' || setAside?.cause === 'check') {
    await lander.ledger.save({ setAside: null });
  }
}

/** An undo does not reach an agent that is shelved, whose work may have counted as landed by it. */
export async function catchUpWithUndo(lander: Lander): Promise<void> {
  const entry = lander.ledger.record.landed.at(-1);
  if (entry?.commit !== null) return;
  const isOnBranch = await lander.work.branch(entry.branch).contains(entry.parent);
  if (!isOnBranch) await forgetCommit(lander, entry.parent);
}
