import { z } from 'zod';
import { MAX_ATTEMPTS, MAX_IMAGES, MAX_TITLE_LENGTH } from '../limits.js';
import { id, prompt } from './fields.js';
import { workspaceChoice } from './workspace-choice.js';

export const title = z
  .string()
  .trim()
  .min(1, 'A title cannot be empty.')
  .max(MAX_TITLE_LENGTH, `A title has at most ${MAX_TITLE_LENGTH} characters.`);

/** A name that `composer.attach` has given out. */
export const imageName = z
  .string()
  .regex(/^[\da-f]{64}\.(png|jpg|gif|webp)$/, 'That is not an attached image.');

export const images = z
  .array(imageName)
  .max(MAX_IMAGES, `A prompt takes at most ${MAX_IMAGES} images.`);

/** What can be chosen for an agent, at first and between turns. */
export const agentChoices = z
  .object({
    model: z.string().max(200),
    effort: z.string().max(50),
    access: z.enum(['workspace-write', 'read-only']),
    planning: z.boolean(),
  })
  .partial();
export type AgentChoices = z.output<typeof agentChoices>;

/** A choice that is left out follows the user's settings, and then their Codex configuration. */
export const newAgent = agentChoices.extend({
  projectId: id,
  prompt,
  images: images.optional(),
  title: title.optional(),
  ...workspaceChoice.shape,
});
export type NewAgent = z.output<typeof newAgent>;

const ATTEMPTS = `A prompt can have 2 to ${MAX_ATTEMPTS} attempts.`;

/** One prompt, given to an agent for each entry of `attempts`. */
export const newAttempts = newAgent.omit({ model: true, effort: true }).extend({
  attempts: z
    .array(agentChoices.pick({ model: true, effort: true }))
    .min(2, ATTEMPTS)
    .max(MAX_ATTEMPTS, ATTEMPTS),
});
export type NewAttempts = z.output<typeof newAttempts>;
