import { z } from 'zod';
import { promptFault } from '../limits.js';

export const id = z.string().max(100);

/** The input of every request about one agent. */
export const agent = z.object({ id });

export const path = z.string().min(1, 'Enter the path of a folder.').max(4096);

export const prompt = z.string().superRefine((text, context) => {
  const fault = promptFault(text);
  if (fault) context.addIssue(fault);
});
