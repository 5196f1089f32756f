import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { Timeline, TimelineEvent } from '../timeline.js';
import type { Update } from '../update.js';
import { agent } from './fields.js';

export const timeline = {
  watch: oc.input(agent).output(type<AsyncIteratorObject<Update<Timeline, TimelineEvent>>>()),
  older: oc.input(agent.extend({ cursor: z.string().max(4096) })).output(type<Timeline>()),
};
