import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { Agent } from '../agent.js';
import type { DiskUse, LowDisk, RemovalPreview } from '../removal.js';
import type { Update } from '../update.js';
import { agent } from './fields.js';

export const removal = {
  preview: oc.input(agent).output(type<RemovalPreview>()),
  /** Stops the agent and frees its worktree. After a failed teardown, nothing has been removed. */
  remove: oc
    .input(
      agent.extend({
        skipTeardown: z.boolean().optional(),
        /** Refuses unless the agent is at rest and all its work is in its base. */
        onlyIfLanded: z.boolean().optional(),
      }),
    )
    .output(type<{ teardownFailure: string | null }>()),
  /** `setUp` lets the `setup` command run on the agent's files now. Otherwise its next turn asks. */
  restore: oc.input(agent.extend({ setUp: z.boolean().optional() })),
  /** The removed agents that the fleet leaves out. A request about one puts it back there. */
  older: oc.output(type<Agent[]>()),
  /** Does no more than that. */
  recall: oc.input(agent),
  /** The agents that "Remove landed" offers. */
  landed: oc.output(type<{ agentId: string; preview: RemovalPreview }[]>()),
  measure: oc.output(type<DiskUse>()),
  watchDisk: oc.output(type<AsyncIteratorObject<Update<LowDisk, never>>>()),
};
