import type { Entry, Ledger } from './ledger.js';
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

/** Makes the agent's diff and its ledger agree with a branch that has moved. Safe to repeat. */
async function follow({ work, ledger }: Lander, { entry, isUndo }: Moving) {
  const { landed } = ledger.record;
  const done = { moving: null, isQueued: false, setAside: null };
  if (!isUndo) {
    if (work.start === entry.start.from) await work.setStart(entry.start.to);
    await ledger.save({
      ...done,
      message: null,
      landed: [...landed, entry].slice(-MAX_REMEMBERED),
    });
    return;
  }
  // The landing may have come back into the worktree as part of the base.
  if (work.baseCommit === entry.commit) await work.setStart(entry.parent);
  else if (await work.startsAfter(entry.start.to)) await work.setStart(entry.start.from);
  await ledger.save({ ...done, message: entry.message, landed: landed.slice(0, -1) });
}

/** Lands a commit or takes it back, in steps that `recoverMove` can go on from. */
export async function carryOut(lander: Lander, moving: Moving): Promise<boolean> {
  const { work, ledger } = lander;
  await ledger.save({ moving });
  let hasMoved = false;
  try {
    const { branch, commit } = moving.entry;
    hasMoved = commit === null || (await work.branch(branch).move(...moveOf(moving)));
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
