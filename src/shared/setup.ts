export const COMMAND_NAMES = ['setup', 'check', 'run', 'teardown'] as const;
export type CommandName = (typeof COMMAND_NAMES)[number];

export const MAX_AUTO_FIX_ROUNDS = 5;

/** Shown until a worktree is ready. */
export interface SetupState {
  isRunning: boolean;
  /** Null while files are copied, and where the project has no `setup`. */
  command: string | null;
  /** The end of what it has printed. */
  output: string;
  /** What was left out, such as a virtual environment named in `copy`. */
  notes: string[];
  fault: string | null;
}

/** Where a project's commands stand. */
export interface CommandsView {
  /** `proposal` is what Weft read from the project's files, and runs only once it is saved. */
  source: 'weft.json' | 'settings' | 'proposal';
  commands: Partial<Record<CommandName, string>> & { copy: string[] };
  /** Those in `weft.json` that are new or have changed. */
  unconfirmed: CommandName[];
  /** Why `weft.json` cannot be read. */
  fault: string | null;
}

export interface PackageCache {
  tool: string;
  path: string;
}

/** The files in a worktree's `.codex` that the main checkout does not have in that form. */
export interface CodexDifference {
  digest: string;
  /** `text` is null for a binary or very long file. */
  files: { path: string; text: string | null }[];
}

/** What an agent waits to have confirmed. */
export type Confirmation =
  | { kind: 'commands' }
  | { kind: 'agent-files'; steps: string[] }
  | ({ kind: 'codex' } & CodexDifference);

/** What a new worktree can start from. */
export interface StartingChoices {
  branches: { name: string; isCheckedOut: boolean }[];
  /** Such as `origin/main`. */
  remoteBranches: string[];
  uncommittedFiles: number;
}
