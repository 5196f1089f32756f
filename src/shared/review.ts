export interface ChangeCount {
  files: number;
  added: number;
  removed: number;
  /** Differs whenever the diff or the list of turns does. */
  version: string;
}

/** Two git trees. */
export interface Range {
  from: string;
  to: string;
}

export interface ChangedFile {
  path: string;
  movedFrom: string | null;
  change: 'add' | 'delete' | 'update';
  added: number;
  removed: number;
  /** Why it has no lines to show, if it has none. */
  plain: 'binary' | 'large' | 'submodule' | 'same-text' | null;
  /** Set when only now, or no longer, it is executable or a link. */
  mode: { from: string; to: string } | null;
  generated: boolean;
  /** Differs whenever either side of the file does. */
  version: string;
}

export interface Changes {
  range: Range;
  files: ChangedFile[];
  /** Those with checkpoints, oldest first. */
  turns: { id: string; title: string }[];
}

export interface LineComment {
  id: string;
  path: string;
  /** `old` for lines that were removed. */
  side: 'old' | 'new';
  line: number;
  lastLine: number;
  /** The lines as they read when the comment was made. */
  quote: string;
  text: string;
}

export interface ReviewNotes {
  comments: LineComment[];
  /** The versions of the files that were marked as viewed. */
  viewed: string[];
  /** The files whose discard can be undone, latest last. */
  discarded: string[];
}

export interface Restored {
  restored: number;
  /** The files left as they are, because someone else changed them. */
  kept: string[];
}

/** A rewind that can still be undone. */
export interface Rewound extends Restored {
  /** The start of the prompt that the agent went back to. */
  title: string;
}

export const MAX_COMMENT_LENGTH = 20_000;

/** For each agent. */
export const MAX_COMMENTS = 500;

/** How many files' patches one request may ask for. */
export const PATCH_BATCH = 50;
