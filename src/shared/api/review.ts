import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import {
  type Changes,
  MAX_COMMENT_LENGTH,
  PATCH_BATCH,
  type Restored,
  type ReviewNotes,
} from '../review.js';
import { agent, id } from './fields.js';

const path = z
  .string()
  .min(1)
  .max(4096)
  .regex(/^[^\0]*$/);
const file = z.object({ path, movedFrom: path.nullable().default(null) });
const tree = z.string().regex(/^[\da-f]{40,64}$/);

/** A turn's id, or its place in the conversation. */
const turn = z.union([z.int().min(1, 'Turns are counted from 1.'), id]);

export const lineComment = z.object({
  id,
  path,
  side: z.enum(['old', 'new']),
  line: z.int().min(1),
  lastLine: z.int().min(1),
  quote: z.string().max(MAX_COMMENT_LENGTH),
  text: z.string().max(MAX_COMMENT_LENGTH, `A comment holds ${MAX_COMMENT_LENGTH} characters.`),
});

export const review = {
  /** The files that changed in one turn, or in all, as they are on disk now. */
  changes: oc.input(agent.extend({ turnId: id.optional() })).output(type<Changes>()),
  /** Looks for edits made by hand, which then show in the agent's `changes`. */
  refresh: oc.input(agent),
  /** For some of the files that `changes` gave, in the same order. */
  hunks: oc
    .input(
      agent.extend({
        range: z.object({ from: tree, to: tree }),
        files: z.array(file).min(1).max(PATCH_BATCH),
      }),
    )
    .output(type<string[]>()),
  /** As `git diff` prints it, for one turn or all. `base64` keeps text that is not UTF-8 intact. */
  patch: oc
    .input(agent.extend({ turn: turn.optional(), encoding: z.enum(['utf8', 'base64']).optional() }))
    .output(type<string>()),
  discard: oc.input(agent.extend(file.shape)),
  undoDiscard: oc.input(agent),
  /** Returns the files and the conversation to just before the turn. */
  rewind: oc.input(agent.extend({ turn })).output(type<Restored>()),
  undoRewind: oc.input(agent).output(type<Restored>()),
  notes: oc.input(agent).output(type<ReviewNotes>()),
  /** One with no text is deleted. */
  saveComment: oc.input(agent.extend({ comment: lineComment })),
  markViewed: oc.input(agent.extend({ version: id, isViewed: z.boolean() })),
  /** Sends all comments to the agent as one message. */
  sendComments: oc.input(agent),
};
