import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { IMAGE_TOO_LARGE, MAX_IMAGE_BYTES } from '../image-limit.js';
import { id, prompt } from './fields.js';
import { imageName } from './new-agent.js';

/** Whose files and skills are meant: an agent's workspace, or a project's own folder. */
const place = z.union([z.object({ agentId: id }), z.object({ projectId: id })]);
export type Place = z.output<typeof place>;

export interface SkillOffer {
  name: string;
  description: string;
}

export const composer = {
  /** Keeps a PNG, JPEG, GIF or WebP image, under a name that prompts can carry. */
  attach: oc
    .input(
      z.object({ base64: z.string().max(Math.ceil(MAX_IMAGE_BYTES / 3) * 4, IMAGE_TOO_LARGE) }),
    )
    .output(type<{ name: string }>()),
  image: oc.input(z.object({ name: imageName })).output(type<{ base64: string }>()),
  /** Relative paths, best match first. A folder's ends in a slash. */
  files: oc.input(z.object({ place, query: z.string().max(200) })).output(type<string[]>()),
  /** Those that are turned on. */
  skills: oc.input(z.object({ place })).output(type<SkillOffer[]>()),
  /** Adds to the prompt history. `box` is the key of the draft that the text was typed in. */
  remember: oc.input(z.object({ box: id, text: prompt })),
  /** Newest first, and those of `box` before all others. */
  recall: oc.input(z.object({ box: id })).output(type<string[]>()),
};
