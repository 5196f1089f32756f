import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { Confirmation } from '../setup.js';
import { agent } from './fields.js';

export const setup = {
  /** Sets the worktree up again, outside the sandbox, whatever the agent has written there. */
  run: oc.input(agent),
  /** Ends a set-up that is running, failed or waiting, and lets the agent go on without it. */
  skip: oc.input(agent),
  confirmation: oc.input(agent).output(type<Confirmation | null>()),
  confirmCodex: oc.input(agent.extend({ digest: z.string().max(64) })),
};
