import { randomUUID } from 'node:crypto';
import fs, { type Stats } from 'node:fs';
import { copyFile, lstat, readdir, rmdir } from 'node:fs/promises';
import { posix } from 'node:path';
import { codeOf } from '../../shared/errors.js';
import { patiently } from './patiently.js';
import { bytesOf, nameOf, type RawPath } from './trees.js';

export const locate = (folder: string, path: RawPath): Buffer =>
  Buffer.concat([Buffer.from(`${folder}/`), bytesOf(path)]);

export const statOf = (folder: string, path: RawPath): Promise<Stats | undefined> =>
  lstat(locate(folder, path)).catch(() => undefined);

/** Nearest first. */
export function parentsOf(path: RawPath): RawPath[] {
  const parent = posix.dirname(path);
  return parent === '.' ? [] : [parent, ...parentsOf(parent)];
}

const isUnchanged = (a: Stats, b: Stats) =>
  a.ino === b.ino && a.size === b.size && a.mtimeMs === b.mtimeMs;

/** Moved first and compared there, so that no save fits between the comparison and the deletion. */
function moveAndDelete(folder: string, path: RawPath, seen: Stats) {
  const file = locate(folder, path);
  const aside = locate(folder, posix.join(posix.dirname(path), `.weft-${randomUUID()}`));
  fs.renameSync(file, aside);
  const isAsSeen = isUnchanged(fs.lstatSync(aside), seen);
  if (isAsSeen) fs.unlinkSync(aside);
  else if (!fs.existsSync(file)) fs.renameSync(aside, file);
  return isAsSeen;
}

/** Deletes a file unless it has been saved since it was `seen`, and says whether it is gone. */
export function deleteIfAsSeen(folder: string, path: RawPath, seen: Stats): Promise<boolean> {
  return patiently(() => moveAndDelete(folder, path, seen)).catch((cause: unknown) => {
    if (codeOf(cause) === 'ENOENT') return true;
    const reason = `${nameOf(path)} could not be changed (${String(codeOf(cause))}).`;
    throw new Error(`${reason} Close what uses it or make it writable, then try again.`, { cause });
  });
}

/** Never goes through a link, which could lead out of `folder`. */
function makeParents(folder: string, path: RawPath) {
  for (const parent of parentsOf(path).toReversed()) {
    const stats = fs.lstatSync(locate(folder, parent), { throwIfNoEntry: false });
    if (!stats) fs.mkdirSync(locate(folder, parent));
    else if (!stats.isDirectory()) return false;
  }
  return true;
}

async function removeEmptyFolders(folder: string, path: RawPath) {
  if (!fs.lstatSync(locate(folder, path), { throwIfNoEntry: false })?.isDirectory()) return;
  for (const name of await readdir(locate(folder, path), { encoding: 'latin1' })) {
    await removeEmptyFolders(folder, `${path}/${name}`);
  }
  await rmdir(locate(folder, path)).catch(() => {});
}

/**
 * Copies a file or link from `source`, unless something has taken its place, and says whether it did.
 * Only the copy leaves this thread, since each such trip costs more than a look at a file.
 */
export async function copyIfAbsent(source: string, folder: string, path: RawPath, mode?: number) {
  const [from, to] = [locate(source, path), locate(folder, path)];
  if (!makeParents(folder, path)) return false;
  await removeEmptyFolders(folder, path);
  try {
    if (fs.lstatSync(from).isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(from, 'buffer'), to);
    else {
      if (mode !== undefined) fs.chmodSync(from, mode);
      await copyFile(from, to, fs.constants.COPYFILE_EXCL | fs.constants.COPYFILE_FICLONE);
    }
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}
