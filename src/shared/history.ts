import type { Folder } from './project.js';

export const MAX_SEARCH_LENGTH = 1000;

/** One of Codex's stored threads, wherever it was begun. */
export interface ThreadSummary {
  id: string;
  title: string;
  cwd: string;
  branch: string | null;
  /** Such as "Weft", "CLI" or "IDE". */
  origin: string;
  updatedAt: number;
  archived: boolean;
  /** The agent whose current thread this is. */
  agentId: string | null;
  /** The text around a match, in the results of a search. */
  snippet: string | null;
}

export interface ThreadPage {
  /** Last used first. */
  threads: ThreadSummary[];
  nextCursor: string | null;
}

/** A thread's folder that has to be trusted before an agent can work there. */
export interface Untrusted {
  untrusted: Folder;
}

/** What a fork would be, for the user to see before it is made. */
export interface ForkPlan {
  title: string;
  /** Null when the thread's folder is gone, so that a project has to be chosen. */
  projectId: string | null;
  /** A sentence on the files that the new worktree starts with. */
  files: string;
}
