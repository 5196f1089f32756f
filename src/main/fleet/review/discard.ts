import { planDiscard, planUndo, rewrite } from '../../workspace/checkpoints/rewrite.js';
import { type Subject, whileStill } from './subject.js';

const MAX_UNDOABLE = 100;

/** Takes back the agent's changes to one file, under both of its names if it was moved. */
export function discard(subject: Subject, path: string, movedFrom: string | null): Promise<void> {
  const { tracker } = subject;
  return whileStill(subject, async () => {
    const plan = await planDiscard(tracker, movedFrom === null ? [path] : [path, movedFrom]);
    const earlier = tracker.record.discards.slice(1 - MAX_UNDOABLE);
    const { restored, kept } = await rewrite(tracker, plan, async (files, outcome) => {
      if (outcome.restored > 0) await tracker.save({ discards: [...earlier, { path, files }] });
    });
    if (kept.length > 0) {
      throw new Error(
        `${kept.join(' and ')} was left as it is, because someone else may have changed it too.`,
      );
    }
    if (restored === 0) throw new Error(`${path} has no changes that Weft can discard.`);
  });
}

export function undoDiscard(subject: Subject): Promise<void> {
  const { tracker } = subject;
  return whileStill(subject, async () => {
    const { discards } = tracker.record;
    const last = discards.at(-1);
    if (!last) throw new Error('There is no discard to undo.');
    const { kept } = await rewrite(tracker, await planUndo(tracker, last.files));
    await tracker.save({ discards: discards.slice(0, -1) });
    if (kept.length === 0) return;
    const command = `git show ${last.files.before.slice(0, 12)}:<path>`;
    throw new Error(
      `${last.path} has changed since and was left as it is. \`${command}\` prints what was discarded.`,
    );
  });
}
