import { open, opendir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf, messageOf } from '../../shared/errors.js';

const asideOf = (folder: string) => `${folder}.removed`;

/** Windows refuses to open a file for writing while a program holds or runs it. */
async function findLockedFile(folder: string): Promise<string | undefined> {
  for await (const entry of await opendir(folder)) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      const locked = await findLockedFile(path);
      if (locked) return locked;
    } else if (entry.isFile()) {
      const fault = await open(path, 'r+').then((file) => file.close(), codeOf);
      if (fault === 'EBUSY') return path;
    }
  }
  return undefined;
}

/** Deletes what `setAside` moved. Links and junctions go, and what they point to stays. */
export async function deleteSetAside(folder: string): Promise<void> {
  const aside = asideOf(folder);
  await rm(aside, { recursive: true, force: true, maxRetries: 3 }).catch((cause: unknown) => {
    const message = `A removed worktree’s files are still in ${aside}: ${messageOf(cause)}`;
    throw new Error(message, { cause });
  });
}

/** Moves a folder out of the way in one step, so that it is never found half deleted. */
export async function setAside(folder: string): Promise<void> {
  await deleteSetAside(folder);
  await rename(folder, asideOf(folder)).catch(async (cause: unknown) => {
    if (codeOf(cause) === 'ENOENT') return;
    const locked = await findLockedFile(folder).catch(() => undefined);
    const reason = locked ? `A program is using ${locked}.` : `${messageOf(cause)}.`;
    throw new Error(`Nothing was removed. ${reason} Close what uses it, then try again.`, {
      cause,
    });
  });
}
