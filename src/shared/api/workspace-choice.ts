import { z } from 'zod';

/** Where a new agent is to work. */
export const workspaceChoice = z.object({
  /** False runs the agent in the project's own folder. */
  worktree: z.boolean().default(true),
});
export type WorkspaceChoice = z.output<typeof workspaceChoice>;
