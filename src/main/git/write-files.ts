import type { Stats } from 'node:fs';
import { chmod, lstat, readdir, rm, rmdir } from 'node:fs/promises';
import { posix } from 'node:path';
import type { Checkout } from './checkout.js';
import { ignoreRefusal } from './git.js';
import {
  bytesOf,
  type Change,
  dropFromIndex,
  inputOf,
  nameOf,
  putInIndex,
  type RawPath,
  recordsOf,
} from './trees.js';

export const isIgnoreFile = (path: RawPath): boolean => posix.basename(path) === '.gitignore';

const locate = (folder: string, path: RawPath) =>
  Buffer.concat([Buffer.from(`${folder}/`), bytesOf(path)]);

export const statOf = (folder: string, path: RawPath): Promise<Stats | undefined> =>
  lstat(locate(folder, path)).catch(() => undefined);

/** Nearest first. */
export function parentsOf(path: RawPath): RawPath[] {
  const parent = posix.dirname(path);
  return parent === '.' ? [] : [parent, ...parentsOf(parent)];
}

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
  const overwritten: RawPath[] = [];
  for (const { path } of changes.filter(({ from }) => !from)) {
    for (const step of [path, ...parentsOf(path)].toReversed()) {
      const stats = await statOf(folder, step);
      if (!stats || deleted.has(step)) break;
      if (step !== path && !stats.isDirectory()) throw inTheWay(step);
      if (step !== path) continue;
      if (stats.isDirectory()) await requireAllDeleted(folder, path, deleted);
      else overwritten.push(path);
    }
  }
  return overwritten;
}

async function remove({ folder, exact }: Checkout, paths: RawPath[]) {
  for (const path of paths) await rm(locate(folder, path), { force: true, maxRetries: 3 });
  // Only the empty ones go, innermost first.
  for (const parent of [...new Set(paths.flatMap(parentsOf))].toSorted().toReversed()) {
    await rmdir(locate(folder, parent)).catch(() => {});
  }
  await dropFromIndex(exact, paths);
}

async function write({ folder, exact }: Checkout, changes: Change[]) {
  if (changes.length === 0) return;
  const edits = changes.filter(({ from, to }) => from?.mode === to?.mode);
  const before = await Promise.all(edits.map(({ path }) => statOf(folder, path)));
  await putInIndex(
    exact,
    changes.map(({ path, to }) => [path, to]),
  );
  const paths = changes.map(({ path }) => path);
  await exact(['checkout-index', '--force', '--index', '-z', '--stdin'], inputOf(paths));
  // Git knows only whether a file is executable, and would leave a private one readable to all.
  for (const [at, { path }] of edits.entries()) {
    if (before[at]?.isFile()) await chmod(locate(folder, path), before[at].mode);
  }
}

async function findIgnored({ listing }: Checkout, paths: RawPath[]) {
  // The prefix keeps a leading colon from being read as a pattern.
  const input = inputOf(paths.map((path) => `./${path}`));
  const query = ['check-ignore', '--no-index', '-z', '--stdin'];
  const found = await listing(query, input).catch(ignoreRefusal);
  return new Set(found ? recordsOf(found).map((path) => path.slice(2)) : []);
}

/** Applies changes whose `from` is what the disk holds. */
export async function writeFiles(checkout: Checkout, changes: Change[]): Promise<void> {
  const written = changes.filter(({ to }) => to);
  const deleted = changes.filter(({ to }) => !to).map(({ path }) => path);
  if (!changes.some(({ path }) => isIgnoreFile(path))) {
    await remove(checkout, deleted);
    return write(checkout, written);
  }
  // A file such as `.env` is absent from a tree that ignored it, which is no reason to delete it.
  await remove(checkout, deleted.filter(isIgnoreFile));
  await write(checkout, written);
  const folders = new Set(written.flatMap(({ path }) => parentsOf(path)));
  const replaced = new Set(written.map(({ path }) => path));
  const left = deleted.filter(
    (path) => !folders.has(path) && !parentsOf(path).some((parent) => replaced.has(parent)),
  );
  const ignored = await findIgnored(checkout, left);
  await remove(
    checkout,
    left.filter((path) => !ignored.has(path)),
  );
}
