import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { type LandingPreview, MAX_MESSAGE_LENGTH } from '../landing.js';
import { agent, id } from './fields.js';

export const commitMessage = z
  .string()
  .trim()
  .min(1, 'Enter a commit message.')
  .max(MAX_MESSAGE_LENGTH, `A commit message has at most ${MAX_MESSAGE_LENGTH} characters.`)
  .refine((text) => !text.includes('\0'), 'The commit message holds a NUL character. Remove it.');

export const landings = {
  preview: oc.input(agent).output(type<LandingPreview>()),
  /** Resolves once the agent is in the queue. `tree` is the preview's, and has to be current. */
  land: oc.input(
    agent.extend({ tree: id, message: commitMessage, skipCheck: z.boolean().optional() }),
  ),
  /** Takes the agent out of the queue, or forgets why it was set aside. */
  cancel: oc.input(agent),
  /** Brings the base into the agent's worktree, and tells the agent what stands in the way. */
  handBack: oc.input(agent),
  /** What the set-up, hook or check printed that set the agent aside. */
  output: oc.input(agent).output(type<string>()),
  undo: oc.input(agent),
};
