import { z } from 'zod';

const branch = z.string().trim().min(1, 'Name a branch.').max(1000);

/** Where a new agent is to work. */
export const workspaceChoice = z.object({
  /** False runs the agent in the project's own folder. */
  worktree: z.boolean().default(true),
  /** A local branch, or a remote one such as `origin/main`. Left out, the current branch. */
  baseBranch: branch.optional(),
  /** An existing branch to work on, in place of a new one. */
  takeOver: branch.optional(),
  /** Copies the main checkout's uncommitted changes in. They stay out of the agent's diff. */
  copyUncommitted: z.boolean().optional(),
});
export type WorkspaceChoice = z.output<typeof workspaceChoice>;
