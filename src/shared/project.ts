export interface Folder {
  /** Canonical, and the repository's root for a folder inside one. */
  path: string;
  name: string;
  /** The checked-out branch; null outside git and on a detached HEAD. */
  branch: string | null;
  /** Why agents here cannot have worktrees of their own, if they cannot. */
  noWorktrees: string | null;
}

export interface Project extends Folder {
  id: string;
}
