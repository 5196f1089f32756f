import { findAgent } from '../agents/lookup.js';
import { readCheck, receiptOf } from '../agents/receipts.js';
import { agentId, tool } from './tool.js';

export const readReceipt = tool('read_receipt', {
  description:
    "Read the result and output of the project's check on an agent's code. Only the status `passed` vouches for the code as it is now.",
  effect: 'reads',
  input: { id: agentId },
  run: async ({ id }, { api, fleet }) => receiptOf(await readCheck(api, findAgent(fleet, id))),
});
