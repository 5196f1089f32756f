import { createHash } from 'node:crypto';
import type { ChangedFile, Range } from '../../shared/review.js';
import type { Checkout } from './checkout.js';
import { treeIfKnown } from './known-trees.js';
import { entryOf, SUBMODULE } from './trees.js';

const MAX_FILE_BYTES = 4 * 1024 * 1024;
const MAX_CHANGED_LINES = 20_000;

const LIMITED = [
  // Git treats a larger file as binary, and so never compares its lines.
  `core.bigFileThreshold=${MAX_FILE_BYTES}`,
  'core.quotePath=false',
  // Even plumbing obeys this one, and an empty line would lose its sign.
  'diff.suppressBlankEmpty=false',
].flatMap((setting) => ['-c', setting]);
const DIFF = ['diff-tree', '-r', '-M', '--no-ext-diff', '--no-textconv'];

const LOCKFILE =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|Package\.resolved)$|\.lockb?$/;
const GENERATED =
  /(^|\/)(__)?generated(__)?\/|\.(snap|min\.(js|css)|(js|css)\.map|pb\.go|(gen|generated)\.\w+)$|_pb2\.py$/;

export const isLockfile = (path: string): boolean => LOCKFILE.test(path);

function plainOf(file: { modes: string[]; counts: string[] }): ChangedFile['plain'] {
  if (file.modes.includes(SUBMODULE)) return 'submodule';
  const lines = Number(file.counts[0]) + Number(file.counts[1]);
  if (Number.isNaN(lines)) return 'binary';
  if (lines === 0) return 'same-text';
  return lines > MAX_CHANGED_LINES ? 'large' : null;
}

/** The files that differ, with renames found and lines counted. */
export async function listChanges(
  { exact }: Checkout,
  { from, to }: Range,
): Promise<ChangedFile[]> {
  if ((treeIfKnown(from) ?? from) === to) return [];
  const output = await exact([...LIMITED, ...DIFF, '-z', '--raw', '--numstat', from, to, '--']);
  const records = output.toString().split('\0').values();
  const next = () => records.next().value ?? '';
  const listed = [];
  let record = next();
  for (; record.startsWith(':'); record = next()) {
    const fields = record.slice(1).split(' ');
    const movedFrom = fields[4]?.startsWith('R') ? next() : null;
    listed.push({ fields, movedFrom, path: next() });
  }
  return listed.map(({ fields, movedFrom, path }) => {
    const counts = record.split('\t');
    if (movedFrom !== null) for (const _name of ['from', 'to']) next();
    record = next();
    const [before, after] = [entryOf(fields[0], fields[2]), entryOf(fields[1], fields[3])];
    return {
      path,
      movedFrom,
      change: before ? (after ? 'update' : 'delete') : 'add',
      added: Number(counts[0]) || 0,
      removed: Number(counts[1]) || 0,
      plain: plainOf({ modes: fields.slice(0, 2), counts }),
      mode:
        before && after && before.mode !== after.mode
          ? { from: before.mode, to: after.mode }
          : null,
      generated: isLockfile(path) || GENERATED.test(path),
      version: createHash('sha256').update(`${fields.join()}${path}`).digest('hex').slice(0, 20),
    };
  });
}

/** Adds what `.gitattributes` says of files being generated. */
export async function markGenerated(
  { listing }: Checkout,
  files: ChangedFile[],
): Promise<ChangedFile[]> {
  if (files.length === 0) return files;
  const stdin = files.map(({ path }) => `${path}\0`).join('');
  const output = await listing(['check-attr', '-z', '--stdin', 'linguist-generated'], { stdin });
  const records = output.toString().split('\0');
  return files.map((file, at) => {
    const value = records[at * 3 + 2] ?? '';
    return value === 'unspecified' ? file : { ...file, generated: ['set', 'true'].includes(value) };
  });
}

/** The hunks of each file, in the same order and without headers. */
export async function readHunks(
  { exact }: Checkout,
  { from, to }: Range,
  files: Pick<ChangedFile, 'path' | 'movedFrom'>[],
): Promise<string[]> {
  const paths = files.flatMap(({ path, movedFrom }) => (movedFrom ? [movedFrom, path] : [path]));
  const args = ['--literal-pathspecs', ...LIMITED, ...DIFF, '-z', '--raw', '-p', from, to, '--'];
  const output = (await exact([...args, ...paths])).toString();
  const split = output.indexOf('\0\0') + 1;
  const patches = output
    .slice(split + 1)
    .split(/(?<=\n)(?=diff --git )/)
    .values();
  const nextHunks = () => /(?<=\n)@@ [^]*/.exec(patches.next().value ?? '')?.[0] ?? '';
  const byPath = new Map<string, string>();
  const listed = output.slice(0, split).matchAll(/:[^\0]* (?:R\d+\0[^\0]*|(\w))\0([^\0]*)\0/g);
  for (const [, status, path = ''] of listed) {
    // A file that became a link is printed as a removal and an addition.
    byPath.set(path, status === 'T' ? nextHunks() + nextHunks() : nextHunks());
  }
  return files.map(({ path }) => byPath.get(path) ?? '');
}

/** As `git diff` prints it. */
export function readPatch({ exact }: Checkout, { from, to }: Range): Promise<Buffer> {
  return exact([...LIMITED, ...DIFF, '-p', from, to, '--']);
}
