import { existsSync } from 'node:fs';
import { open, opendir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf, messageOf } from '../../shared/errors.js';
import { patiently } from '../git/patiently.js';

const asideOf = (folder: string) => `${folder}.removed`;

export const isSetAside = (folder: string): boolean => existsSync(asideOf(folder));

/** A deletion begins with this file, so a worktree that has it is whole. */
const sealOf = (folder: string) => join(asideOf(folder), '.git');

/** Windows refuses to open a file for writing while a program holds or runs it. */
async function findLockedFile(folder: string): Promise<string | undefined> {
  for await (const entry of await opendir(folder)) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      const locked = await findLockedFile(path);
      if (locked) return locked;
    } else if (entry.isFile()) {
      const fault = await open(path, 'r+').then((file) => file.close(), codeOf);
      if (fault === 'EBUSY' || fault === 'ETXTBSY') return path;
    }
  }
  return undefined;
}

/** Deletes what `setAside` moved. Links and junctions go, and what they point to stays. */
export async function deleteSetAside(folder: string): Promise<void> {
  const aside = asideOf(folder);
  try {
    await rm(sealOf(folder), { force: true, maxRetries: 3 });
    await rm(aside, { recursive: true, force: true, maxRetries: 3 });
  } catch (cause) {
    const message = `A removed worktree’s files are still in ${aside}: ${messageOf(cause)}`;
    throw new Error(message, { cause });
  }
}

/** Moves a worktree out of the way in one step, so that it is never found half deleted. */
export async function setAside(folder: string): Promise<string> {
  if (!existsSync(sealOf(folder))) await deleteSetAside(folder);
  await patiently(() => rename(folder, asideOf(folder))).catch(async (cause: unknown) => {
    const locked = await findLockedFile(folder).catch(() => undefined);
    const reason = `${messageOf(cause)}.${locked ? ` A program is using ${locked}.` : ''}`;
    throw new Error(`Nothing was removed. ${reason} Close what uses it, then try again.`, {
      cause,
    });
  });
  return asideOf(folder);
}

/** Undoes `setAside`, if nothing has been deleted since. */
export async function putBack(folder: string): Promise<void> {
  if (!existsSync(sealOf(folder))) return;
  await patiently(() => rename(asideOf(folder), folder)).catch((cause: unknown) => {
    const message = `A removal broke off, and the worktree is whole in ${asideOf(folder)}. Move it back to ${folder}.`;
    throw new Error(message, { cause });
  });
}
