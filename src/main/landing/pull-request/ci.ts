import { z } from 'zod';
import type { ForgeState } from '../../../shared/pull-request.js';

const MAX_NAMED_CHECKS = 10;
const PENDING = new Set(['', 'PENDING', 'EXPECTED']);
const NOT_RUN = new Set(['SKIPPED', 'NEUTRAL']);

/** A check run has a name and a conclusion, and a commit status a context and a state. */
export const runSchema = z.object({
  name: z.string().optional(),
  workflowName: z.string().nullish(),
  conclusion: z.string().nullish(),
  /** In UTC, so they compare as text. */
  startedAt: z.string().nullish(),
  completedAt: z.string().nullish(),
  context: z.string().optional(),
  state: z.string().optional(),
});
type Run = z.infer<typeof runSchema>;

/**
 * GitHub goes on listing a run that was cancelled or repeated. Two that overlap both count, since
 * a push and its pull request can each start one of the same name.
 */
function replaces(later: Run, { name, workflowName, conclusion, startedAt, completedAt }: Run) {
  if (!conclusion || !startedAt || !completedAt || !later.startedAt) return false;
  const isSame = later.name === name && later.workflowName === workflowName;
  return isSame && later.startedAt > startedAt && later.startedAt >= completedAt;
}

export function ciOf(rollup: Run[]): Pick<ForgeState, 'ci' | 'failedChecks'> {
  const checks = rollup
    .filter((run) => !rollup.some((later) => replaces(later, run)))
    .map((each) => ({ name: each.name ?? each.context, result: each.state ?? each.conclusion }))
    .filter(({ result }) => !NOT_RUN.has(result ?? ''));
  const unpassed = checks.filter(({ result }) => result !== 'SUCCESS');
  const failed = unpassed.filter(({ result }) => !PENDING.has(result ?? ''));
  const failedChecks = failed.slice(0, MAX_NAMED_CHECKS).map(({ name }) => name ?? '');
  if (failed.length > 0) return { ci: 'failed', failedChecks };
  if (unpassed.length > 0) return { ci: 'pending', failedChecks };
  return { ci: checks.length > 0 ? 'passed' : null, failedChecks };
}
