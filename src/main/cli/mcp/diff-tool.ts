import { z } from 'zod';
import { findAgent } from '../agents/lookup.js';
import { agentId, tool } from './tool.js';

/** A model's context is small, so a long patch comes in parts. */
const PART_LENGTH = 100_000;

export const readDiff = tool('read_diff', {
  description:
    "Read an agent's changes as a patch. If `nextOffset` is set, call again with it for the rest.",
  effect: 'reads',
  input: {
    id: agentId,
    turn: z.int().min(1).optional().describe('Only what this turn changed, counted from 1'),
    offset: z.int().min(0).default(0),
  },
  async run({ id, turn, offset }, { api, fleet }) {
    const whole = await api.review.patch({ id: findAgent(fleet, id).id, turn });
    const patch = whole.slice(offset, offset + PART_LENGTH).replace(/[\ud800-\udbff]$/, '');
    const end = offset + patch.length;
    return { patch, nextOffset: end < whole.length ? end : null };
  },
});
