import type { Stats } from 'node:fs';
import { readdir, rm, rmdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Checkout } from './checkout.js';
import { ignoreRefusal } from './git.js';
import { copyIfAbsent, deleteIfAsSeen, locate, parentsOf, statOf } from './swap-file.js';
import { type Change, inputOf, nameOf, putInIndex, type RawPath, recordsOf } from './trees.js';

export const isIgnoreFile = (path: RawPath): boolean => posix.basename(path) === '.gitignore';

/** The disks of macOS and Windows take names that are equal in this form for one. */
const folded = (path: RawPath) => nameOf(path).normalize().toLowerCase();

const inTheWay = (path: RawPath) =>
  new Error(`${nameOf(path)} is in the way and would be lost. Move it, then try again.`);

async function requireAllDeleted(folder: string, path: RawPath, deleted: Set<RawPath>) {
  const options = { encoding: 'latin1' } as const;
  for (const name of await readdir(locate(folder, path), options)) {
    const inner = `${path}/${name}`;
    if (deleted.has(inner)) continue;
    if (!(await statOf(folder, inner))?.isDirectory()) throw inTheWay(inner);
    await requireAllDeleted(folder, inner, deleted);
  }
}

/** The ignored files that `changes` would overwrite. Refuses where anything else would be lost. */
export async function findOverwritten(folder: string, changes: Change[]): Promise<RawPath[]> {
  const deleted = new Set(changes.filter(({ to }) => !to).map(({ path }) => path));
  const spellings = new Map([...deleted].map((path) => [folded(path), path]));
  async function isDeleted(path: RawPath, { ino }: Stats) {
    const other = spellings.get(folded(path));
    return deleted.has(path) || (other !== undefined && (await statOf(folder, other))?.ino === ino);
  }
  const overwritten: RawPath[] = [];
  for (const { path } of changes.filter(({ from }) => !from)) {
    for (const step of [path, ...parentsOf(path)].toReversed()) {
      const stats = await statOf(folder, step);
      if (!stats || (await isDeleted(step, stats))) break;
      if (step !== path && !stats.isDirectory()) throw inTheWay(step);
      if (step !== path) continue;
      if (stats.isDirectory()) await requireAllDeleted(folder, path, deleted);
      else overwritten.push(path);
    }
  }
  return overwritten;
}

async function findIgnored({ listing }: Checkout, paths: RawPath[]) {
  // The prefix keeps a leading colon from being read as a pattern.
  const input = inputOf(paths.map((path) => `./${path}`));
  const query = ['check-ignore', '--no-index', '-z', '--stdin'];
  const found = await listing(query, input).catch(ignoreRefusal);
  return new Set(found ? recordsOf(found).map((path) => path.slice(2)) : []);
}

/** The files to replace or delete, each as it was at a moment when it still matched the index. */
async function lookAt({ folder, exact }: Checkout, changes: Change[]) {
  const paths = changes.filter(({ from }) => from).map(({ path }) => path);
  const stats = await Promise.all(paths.map((path) => statOf(folder, path)));
  const differing = await exact(['diff-files', '-z', '--name-only', '--ignore-submodules=all']);
  const seen = new Map(paths.map((path, at) => [path, stats[at]]));
  return { seen, late: new Set(recordsOf(differing).filter((path) => seen.has(path))) };
}

/** Has git write the new files to `staging`, where they replace nothing. */
async function prepare({ exact }: Checkout, staging: string, written: Change[]) {
  await rm(staging, { recursive: true, force: true });
  if (written.length === 0) return;
  await putInIndex(
    exact,
    written.map(({ path, to }) => [path, to]),
  );
  const paths = inputOf(written.map(({ path }) => path));
  await exact(['checkout-index', '--force', `--prefix=${staging}/`, '-z', '--stdin'], paths);
}

/** The deletions that can wait until the rest is written, since nothing takes their place. */
function findUnopposed(written: Change[], deleted: RawPath[]) {
  const files = new Set(written.map(({ path }) => folded(path)));
  const folders = new Set(written.flatMap(({ path }) => parentsOf(path).map(folded)));
  const isReplaced = (path: RawPath) =>
    folders.has(folded(path)) || [path, ...parentsOf(path)].some((each) => files.has(folded(each)));
  return deleted.filter((path) => !isIgnoreFile(path) && !isReplaced(path));
}

/**
 * Applies changes whose `from` is what the index of exact bytes holds. A file that has been saved
 * since that was made is in no snapshot, so it is left alone, and returned.
 */
export async function writeFiles(checkout: Checkout, changes: Change[]): Promise<RawPath[]> {
  if (changes.length === 0) return [];
  const { folder } = checkout;
  const staging = join(checkout.privateFolder, 'staging');
  const written = changes.filter(({ to }) => to);
  const deleted = changes.filter(({ to }) => !to).map(({ path }) => path);
  const { seen, late } = await lookAt(checkout, changes);
  await prepare(checkout, staging, written);

  async function takeAway(path: RawPath) {
    const stats = seen.get(path);
    if (stats && !late.has(path) && !(await deleteIfAsSeen(folder, path, stats))) late.add(path);
  }
  async function remove(paths: RawPath[]) {
    for (const path of paths) await takeAway(path);
    // Only the empty ones go, innermost first.
    for (const parent of [...new Set(paths.flatMap(parentsOf))].toSorted().toReversed()) {
      await rmdir(locate(folder, parent)).catch(() => {});
    }
  }
  async function write({ path, from, to }: Change) {
    await takeAway(path);
    // Git knows only whether a file is executable, and would leave a private one readable to all.
    const mode = from?.mode === to?.mode ? seen.get(path)?.mode : undefined;
    if (!late.has(path) && !(await copyIfAbsent(staging, folder, path, mode))) late.add(path);
  }

  // A file such as `.env` is absent from a tree that ignored it, which is no reason to delete it.
  const changesRules = changes.some(({ path }) => isIgnoreFile(path));
  const undecided = new Set(changesRules ? findUnopposed(written, deleted) : []);
  await remove(deleted.filter((path) => !undecided.has(path)));
  for (const change of written) await write(change);
  if (undecided.size > 0) {
    const ignored = await findIgnored(checkout, [...undecided]);
    await remove([...undecided].filter((path) => !ignored.has(path)));
  }
  await rm(staging, { recursive: true, force: true });
  return [...late];
}
