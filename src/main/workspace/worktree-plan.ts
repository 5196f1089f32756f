import type { WorkspaceChoice } from '../../shared/api/workspace-choice.js';
import { findBranch, mergeBase } from '../git/branches.js';
import type { Git } from '../git/git.js';
import type { StartingPoint } from '../git/head.js';
import type { Workspace } from './workspaces.js';

/** Where a worktree begins, and what its work is measured against. */
export interface WorktreePlan extends Pick<Workspace, 'base' | 'start'> {
  commit: string;
  /** Left out, the worktree gets a new branch. A remote one has no local branch yet. */
  takeOver?: { name: string; remote: string | null };
}

export async function planWorktree(
  git: Git,
  root: string,
  head: StartingPoint,
  { baseBranch, takeOver, copyUncommitted }: WorkspaceChoice,
): Promise<WorktreePlan> {
  const found = baseBranch === undefined ? undefined : await findBranch(git, root, baseBranch);
  const base = { branch: found?.name ?? head.branch, commit: found?.commit ?? head.commit };
  if (copyUncommitted && (takeOver !== undefined || base.commit !== head.commit)) {
    throw new Error('Uncommitted changes can only be copied to a new branch from the current one.');
  }
  if (takeOver === undefined) return { commit: base.commit, base, start: base.commit };

  const { commit, ...branch } = await findBranch(git, root, takeOver);
  const baseName = base.branch ?? 'the current commit';
  if (branch.name === base.branch) {
    throw new Error(`${takeOver} cannot be both the base and the branch to take over.`);
  }
  const start = await mergeBase(git, root, base.commit, commit);
  if (!start) throw new Error(`${takeOver} shares no history with ${baseName}. Pick another base.`);
  return { commit, base: { ...base, commit: start }, start, takeOver: branch };
}
