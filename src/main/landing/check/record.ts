import { z } from 'zod';
import { type CheckState, hasPassed } from '../../../shared/check.js';
import { receiptSchema } from '../../../shared/outcome-schemas.js';

export const recordSchema = z.object({
  receipt: receiptSchema.nullable(),
  /** The files as the check left them. */
  treeAfter: z.string().nullable(),
  base: z.enum(['passed', 'failed']).nullable(),
  /** Why the base could not be tried. */
  baseFault: z.string().nullable(),
  /** Why the latest run gave no receipt. */
  fault: z.string().nullable(),
});
export type CheckRecord = z.infer<typeof recordSchema>;

export const NOT_CHECKED: CheckRecord = {
  receipt: null,
  treeAfter: null,
  base: null,
  baseFault: null,
  fault: null,
};

/** What a receipt is held against. */
export interface Present {
  tree: string | null;
  command: string | undefined;
}

/** Whether checking again would only repeat the last run. */
export const isUpToDate = ({ receipt, treeAfter, fault }: CheckRecord, now: Present): boolean =>
  fault === null && receipt?.command === now.command && treeAfter === now.tree;

export function verdictOf(
  record: CheckRecord,
  now: Present,
): Pick<CheckState, 'status' | 'reason'> {
  const { receipt, treeAfter, baseFault, fault } = record;
  if (fault !== null) return { status: 'blocked', reason: fault };
  if (!receipt) return { status: 'unchecked', reason: null };
  if (receipt.command !== now.command) {
    return { status: 'stale', reason: 'The check command has changed since.' };
  }
  if (treeAfter !== now.tree) return { status: 'stale', reason: 'The code has changed since.' };
  if (!hasPassed(receipt)) return { status: 'failed', reason: baseFault };
  if (receipt.changedFiles.length === 0) return { status: 'passed', reason: null };
  const files = receipt.changedFiles.join(', ');
  const reason = `Files changed while it ran: ${files}. If the check writes them, have git ignore them.`;
  return { status: 'stale', reason };
}
