import { counted } from './words.js';

/** Paths within a workspace. */
export interface Listing {
  count: number;
  first: string[];
}

export interface RemovalPreview {
  /** The worktree that goes. Null where the folder is not Weft's own, and so stays as it is. */
  folder: string | null;
  /** Commits whose work the base branch lacks. */
  commits: number;
  /** Changes that the base branch lacks, committed or not. */
  files: Listing;
  ignored: Listing;
  repositories: Listing;
  teardown: string | null;
}

interface WorktreeUse {
  agentId: string;
  bytes: number;
}

export interface DiskUse {
  worktrees: WorktreeUse[];
  freeBytes: number;
}

/** The disk that holds the worktrees, while it is nearly full. */
export type LowDisk = { freeBytes: number } | null;

export interface RemovalNote {
  text: string;
  /** Restoring does not bring it back. */
  isLoss: boolean;
  names: string[];
}

const namesOf = ({ count, first }: Listing) =>
  count > first.length ? [...first, `and ${count - first.length} more`] : first;

const kept = (text: string, names: string[] = []) => ({ text, names, isLoss: false });

/** What to say before a removal, in the app and on the command line alike. */
export function removalNotes(preview: RemovalPreview): RemovalNote[] {
  const { folder, commits, files, ignored, repositories } = preview;
  const lost = (listing: Listing, one: string, many: string) =>
    listing.count === 0
      ? []
      : {
          text: `Deleted for good: ${counted(listing.count, one, many)}.`,
          names: namesOf(listing),
          isLoss: true,
        };
  if (folder === null) return [kept('It works in a folder of yours, where no file will change.')];
  const unlanded = [
    ...(files.count > 0 ? [counted(files.count, 'changed file')] : []),
    ...(commits > 0 ? [counted(commits, 'commit')] : []),
  ];
  return [
    unlanded.length === 0
      ? kept('Nothing is unlanded.')
      : kept(`Unlanded, and kept for a restore: ${unlanded.join(' and ')}.`, namesOf(files)),
    lost(ignored, 'ignored file or folder', 'ignored files or folders'),
    lost(repositories, 'nested repository', 'nested repositories'),
  ].flat();
}
