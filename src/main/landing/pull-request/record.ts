import { z } from 'zod';
import { forgeStateSchema } from '../../../shared/outcome-schemas.js';

const pushSchema = z.object({
  commit: z.string(),
  /** The agent's files and its `start` at the time. */
  tree: z.string(),
  start: z.string(),
});
export type Push = z.infer<typeof pushSchema>;

/** How a remote branch relates to an agent's work. */
const footingSchema = z.object({
  /** The commit of the remote's base that the work was put on. */
  anchor: z.string(),
  /** The anchor's files with that work in them, before any hook. */
  own: z.string(),
  /** The branch holds commits that Weft did not make. */
  isShared: z.boolean(),
});
export type Footing = z.infer<typeof footingSchema>;

export const recordSchema = z.object({
  remote: z.string(),
  base: z.string(),
  branch: z.string(),
  footing: footingSchema,
  last: pushSchema,
  /** Oldest first. */
  earlier: z.array(pushSchema),
  pushesTurns: z.boolean(),
  forge: forgeStateSchema,
});
export type PullRequestRecord = z.infer<typeof recordSchema>;
