import type { Project } from '../../../shared/project.js';
import type { Checkpoint } from '../../workspace/checkpoints/record.js';
import { findCommit } from '../../workspace/find-commit.js';
import { isInside } from '../../workspace/inside.js';
import type { WorktreePlan } from '../../workspace/worktree-plan.js';
import type { ManagedAgent } from '../agent.js';
import type { Review } from '../review/review.js';
import type { Services } from '../services.js';
import type { Found } from './finder.js';

/** The files that a fork takes over, and the commit that they are laid on. */
export interface ForkStart {
  source: ManagedAgent;
  checkpoint: Checkpoint;
  from: WorktreePlan;
}

/** An agent in the main checkout has no base, so the commit that its thread began on stands in. */
async function planOf(
  env: Services['env'],
  project: Project,
  source: ManagedAgent,
  { thread }: Found,
) {
  const { base, start, cwd } = source.state.facts.workspace;
  if (base) return { commit: base.commit, base, start };
  if (!isInside(project.path, cwd) || thread.commit === null) return undefined;
  const commit = await findCommit(env, project.path, thread.commit);
  return commit ? { commit, base: { branch: thread.branch, commit }, start: commit } : undefined;
}

/** Undefined where Weft does not have the files, as for a turn in the Codex CLI. */
export async function findForkStart(
  { env, review }: { env: Services['env']; review: Review },
  project: Project,
  found: Found,
  { turnId, isNow }: { turnId: string; isNow: boolean },
): Promise<ForkStart | undefined> {
  const source = found.agent;
  const from = source && (await planOf(env, project, source, found));
  if (!from) return undefined;
  const checkpoint = isNow
    ? await review.checkpoint(source)
    : await review.checkpointAt(source, turnId, 'after');
  const footing = isNow ? undefined : (await review.trackerOf(source.id).findTurn(turnId))?.footing;
  if (!footing) return checkpoint && { source, checkpoint, from };
  const { start, commit } = footing;
  const earlier = { commit, start, base: { ...from.base, commit } };
  return checkpoint && { source, checkpoint, from: earlier };
}
