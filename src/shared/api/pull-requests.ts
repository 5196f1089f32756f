import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { PushPreview } from '../pull-request.js';
import { agent, id } from './fields.js';
import { commitMessage } from './landings.js';

export const pullRequests = {
  preview: oc.input(agent).output(type<PushPreview>()),
  /** Commits, pushes, and opens a pull request if there is none. `tree` and `isUpdate` are the preview's. */
  push: oc.input(
    agent.extend({
      tree: id,
      isUpdate: z.boolean(),
      /** Its first line is a new pull request's title, and the rest its description. */
      message: commitMessage,
      pushesTurns: z.boolean().optional(),
    }),
  ),
  stopPushingTurns: oc.input(agent),
  /** Asks the forge, unless that was done within `maxAgeMs`. The host never asks on a timer. */
  refresh: oc.input(agent.extend({ maxAgeMs: z.int().min(0).optional() })),
};
