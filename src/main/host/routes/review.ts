import type { OpenFleet } from '../../fleet/fleet.js';
import { discard, undoDiscard } from '../../fleet/review/discard.js';
import { findTurn, rewind, undoRewind } from '../../fleet/review/rewind.js';
import { changesOf, hunksOf, patchOf } from '../../workspace/checkpoints/changes.js';
import { api } from './api.js';

export const reviewRoutes = ({ review }: OpenFleet) => ({
  changes: api.review.changes.handler(({ input }) =>
    changesOf(review.trackerOf(input.id), input.turnId),
  ),
  refresh: api.review.refresh.handler(async ({ input }) => {
    const tracker = review.trackerOf(input.id);
    if (tracker.hasFiles) await tracker.refresh();
  }),
  hunks: api.review.hunks.handler(({ input }) =>
    hunksOf(review.trackerOf(input.id), input.range, input.files),
  ),
  patch: api.review.patch.handler(async ({ input: { id, turn, encoding } }) => {
    const { agent, tracker } = review.of(id);
    const turnId = typeof turn === 'number' ? (await findTurn(agent, turn)).turn.id : turn;
    return (await patchOf(tracker, turnId)).toString(encoding);
  }),
  discard: api.review.discard.handler(({ input }) =>
    discard(review.of(input.id), input.path, input.movedFrom),
  ),
  undoDiscard: api.review.undoDiscard.handler(({ input }) => undoDiscard(review.of(input.id))),
  rewind: api.review.rewind.handler(({ input }) => rewind(review.of(input.id), input.turn)),
  undoRewind: api.review.undoRewind.handler(({ input }) => undoRewind(review.of(input.id))),
  notes: api.review.notes.handler(async ({ input }) => {
    const { notes, tracker } = review.of(input.id);
    return { ...(await notes.read()), discarded: tracker.record.discards.map(({ path }) => path) };
  }),
  saveComment: api.review.saveComment.handler(({ input }) =>
    review.of(input.id).notes.saveComment(input.comment),
  ),
  markViewed: api.review.markViewed.handler(({ input }) =>
    review.of(input.id).notes.markViewed(input.version, input.isViewed),
  ),
  sendComments: api.review.sendComments.handler(({ input }) =>
    review.of(input.id).notes.sendComments(),
  ),
});
