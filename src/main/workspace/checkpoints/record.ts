import { z } from 'zod';

export const checkpointSchema = z.object({
  exact: z.string(),
  tree: z.string(),
  head: z.string().optional(),
});
const entry = z.object({ mode: z.string(), id: z.string() }).nullable();
const sides = z.object({ from: entry, to: entry });

/**
 * What ties a change to the agent. `content`: its patches give exactly this. `timing`: its command
 * was running, though the user may have saved the file just then.
 */
const evidence = z.enum(['content', 'timing', 'none']);

/** A file that changed during a turn in a shared checkout. */
const touchedFile = z.object({
  path: z.string(),
  exact: sides,
  /** Null if git would commit the same as before. */
  tree: sides.nullable(),
  evidence,
});

/** What an agent's files are measured against: its `start`, and its base's commit. */
const footing = z.object({ start: z.string(), commit: z.string() });

export const turnSchema = z.object({
  id: z.string(),
  title: z.string(),
  before: checkpointSchema,
  /** Follows the files until the turn has ended. */
  after: checkpointSchema,
  hasEnded: z.boolean(),
  touched: z.array(touchedFile),
  /** Set once a later base has been brought in, which this turn's files do not hold. */
  footing: footing.optional(),
});

/** The exact trees on either side of something that Weft did to the files. */
const rewrite = z.object({ before: z.string(), after: z.string().nullable() });

const rewind = z.object({
  files: rewrite,
  thread: z.object({ threadId: z.string().nullable(), hasHistory: z.boolean() }),
  droppedTurns: z.array(turnSchema),
  /** Set if the rewind went back to an earlier one. */
  footing: footing.optional(),
  /** What was put in the draft. */
  prompt: z.object({ text: z.string(), images: z.array(z.string()) }),
  shown: z.object({ title: z.string(), restored: z.number(), kept: z.array(z.string()) }),
});

export const recordSchema = z.object({
  /** The files as they were last seen. */
  current: checkpointSchema.nullable(),
  count: z
    .object({ files: z.number(), added: z.number(), removed: z.number(), version: z.string() })
    .nullable(),
  /** The first `count` turns of the agent's archive, taken together as if they were one. */
  archived: turnSchema.pick({ before: true, touched: true }).extend({ count: z.int() }).nullable(),
  /** The turns since then. The latest is always among them. */
  recent: z.array(turnSchema),
  /** Those that can be undone, latest last. */
  rewinds: z.array(rewind),
  discards: z.array(z.object({ path: z.string(), files: rewrite })),
});

export type CheckpointRecord = z.infer<typeof recordSchema>;
export type Checkpoint = z.infer<typeof checkpointSchema>;
export type TurnRecord = z.infer<typeof turnSchema>;
/** One turn or several: the files that they began with, and what they did in a shared checkout. */
export type Stretch = Pick<TurnRecord, 'before' | 'touched'>;
export type Evidence = z.infer<typeof evidence>;
export type TouchedFile = z.infer<typeof touchedFile>;
export type Footing = z.infer<typeof footing>;
export type Rewrite = z.infer<typeof rewrite>;

export const NOTHING_RECORDED: CheckpointRecord = {
  current: null,
  count: null,
  archived: null,
  recent: [],
  rewinds: [],
  discards: [],
};
