import { oc } from '@orpc/contract';
import { z } from 'zod';
import { agent } from './fields.js';

export const run = {
  /** Opens the workspace, or a file in it, in the user's editor. */
  openInEditor: oc.input(
    agent.extend({ path: z.string().max(4096).optional(), line: z.int().min(1).optional() }),
  ),
};
