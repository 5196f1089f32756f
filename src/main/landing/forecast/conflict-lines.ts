import type { ConflictedFile, ConflictHunk, ConflictLines } from '../../../shared/forecast.js';
import { isLockfile } from '../../git/diff.js';
import type { Git } from '../../git/git.js';
import { mergeTrees } from '../../git/merge-tree.js';
import type { Clash } from './forecaster.js';

const MAX_FILES = 20;
const MAX_FILE_BYTES = 4 * 1024 * 1024;
const MAX_HUNKS = 20;
const MAX_LINES = 60;
const MAX_LINE_LENGTH = 500;
const CONTEXT = 2;

const OPENING = /^(<+) ours(:|$)/;

export const lockfilesLast = (paths: string[]): string[] =>
  paths.toSorted((a, b) => Number(isLockfile(a)) - Number(isLockfile(b)));

/** Reads git's markers in a merged file, where `theirs` is the agent's own side. */
export function parseConflicts(text: string): Pick<ConflictedFile, 'hunks' | 'isCut'> {
  const hunks: ConflictHunk[] = [];
  let shared: string[] = [];
  let open: { hunk: ConflictHunk; side: string[]; size: number } | undefined;
  let line = 1;
  let isCut = false;
  for (const whole of text.replace(/\r?\n$/, '').split(/\r?\n/)) {
    const row = whole.length > MAX_LINE_LENGTH ? `${whole.slice(0, MAX_LINE_LENGTH)}…` : whole;
    const size = open ? undefined : OPENING.exec(row)?.[1]?.length;
    if (size) {
      if (hunks.length === MAX_HUNKS) return { hunks, isCut: true };
      const hunk: ConflictHunk = { line, before: shared, own: [], other: [], after: [] };
      hunks.push(hunk);
      open = { hunk, side: hunk.other, size };
      shared = [];
    } else if (!open) {
      const after = hunks.at(-1)?.after;
      if (after && after.length < CONTEXT) after.push(row);
      else shared = [...shared, row].slice(-CONTEXT);
      line++;
    } else if (open.side === open.hunk.other && row === '='.repeat(open.size)) {
      open.side = open.hunk.own;
    } else if (row.startsWith(`${'>'.repeat(open.size)} theirs`)) {
      open = undefined;
    } else {
      if (open.side.length < MAX_LINES) open.side.push(row);
      else isCut = true;
      if (open.side === open.hunk.own) line++;
    }
  }
  return { hunks, isCut };
}

export async function readConflictLines(
  git: Git,
  root: string,
  { sides, files }: Clash,
): Promise<ConflictLines> {
  const paths = lockfilesLast(files).slice(0, MAX_FILES);
  if (paths.length === 0) return { files: [], more: 0 };
  const { tree } = await mergeTrees(git, root, sides);
  const listing = ['--literal-pathspecs', 'ls-tree', '-z', '--long', tree, '--', ...paths];
  const blobs = new Map(
    (await git.records(root, listing)).map((record) => {
      const [, id = '', size, path] = /^\d+ blob (\w+) +(\d+)\t([^]*)$/.exec(record) ?? [];
      return [path, { id, size: Number(size) }];
    }),
  );
  async function read(path: string): Promise<ConflictedFile> {
    const blob = blobs.get(path);
    const file = { path, isLockfile: isLockfile(path) };
    if (!blob || blob.size > MAX_FILE_BYTES) return { ...file, hunks: [], isCut: Boolean(blob) };
    const content = await git.bytes(root, ['cat-file', 'blob', blob.id]);
    return { ...file, ...parseConflicts(content.toString()) };
  }
  return { files: await Promise.all(paths.map(read)), more: files.length - paths.length };
}
