import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { MAX_TURNS_PER_PAGE } from '../limits.js';
import type { Timeline, TimelineEvent } from '../timeline.js';
import type { Update } from '../update.js';
import { agent, id } from './fields.js';

/** An agent's own thread, or that of one of its sub-agents. */
const thread = agent.extend({ subAgent: id.optional() });

export const timeline = {
  watch: oc.input(thread).output(type<AsyncIteratorObject<Update<Timeline, TimelineEvent>>>()),
  older: oc
    .input(
      thread.extend({
        cursor: z.string().max(4096),
        limit: z.int().min(1).max(MAX_TURNS_PER_PAGE).optional(),
      }),
    )
    .output(type<Timeline>()),
  /** Only for a path in the `images` of an item that this host has sent for the agent. */
  image: oc.input(agent.extend({ path: z.string().max(4096) })).output(type<Blob>()),
};
