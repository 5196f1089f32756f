import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { CheckReport } from '../check.js';
import type { Update } from '../update.js';
import { agent } from './fields.js';

export const checks = {
  /** Returns once it has begun. Code that has passed is run only with `again`. */
  start: oc.input(agent.extend({ again: z.boolean().default(false) })),
  /** Returns once its processes are gone. */
  cancel: oc.input(agent),
  /** Looks at the files first. With `wait`, returns once the run under way has ended. */
  read: oc.input(agent.extend({ wait: z.boolean().default(false) })).output(type<CheckReport>()),
  /** For a receipt on screen: has the host notice edits that are made by hand. */
  watchFiles: oc.input(agent),
  /** The end of what the running check has printed, or else the last one. */
  watchOutput: oc.input(agent).output(type<AsyncIteratorObject<Update<string, never>>>()),
  /** Sends the agent the failure and its output. */
  askToFix: oc.input(agent),
};
