export interface Conflict {
  /** The other agent, or null for the base. */
  agentId: string | null;
  /** That agent's title, or the base's name. */
  name: string;
  /** Lockfiles last. Cut to the first few of `fileCount`. */
  files: string[];
  fileCount: number;
  /** Such a conflict goes away by installing again, so it is no cause for alarm. */
  onlyLockfiles: boolean;
}

/** What merging an agent's work would do. Null while it has no work that its base lacks. */
export interface Forecast {
  /** The agent's tree that was merged. */
  tree: string;
  /** The name of the branch that it was merged with. */
  base: string;
  /** Its files or the base have changed since, and a new merge is due. */
  isStale: boolean;
  /** Why git could not merge, in which case nothing is known. */
  failure: string | null;
  /** The base's first. */
  conflicts: Conflict[];
}

export interface ConflictHunk {
  /** Where it begins in this agent's side of the merged file. */
  line: number;
  before: string[];
  own: string[];
  other: string[];
  after: string[];
}

export interface ConflictedFile {
  path: string;
  isLockfile: boolean;
  /** None where the conflict is not about lines: a deleted, moved or binary file. */
  hunks: ConflictHunk[];
  /** Some lines were left out. */
  isCut: boolean;
}

export interface ConflictLines {
  files: ConflictedFile[];
  /** How many conflicted files were left out. */
  more: number;
}

/** The conflicts that are worth a warning. */
export const seriousConflicts = (forecast: Forecast | null): Conflict[] =>
  forecast?.conflicts.filter(({ onlyLockfiles }) => !onlyLockfiles) ?? [];
