import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Git } from './git.js';

export const hasSubmodules = (folder: string): boolean => existsSync(join(folder, '.gitmodules'));

/** Checks out the submodules that are still empty, and leaves the others as they are. */
export async function initSubmodules(git: Git, folder: string): Promise<void> {
  const entries = await git.records(folder, ['ls-files', '-z', '--stage']);
  const empty = entries
    .filter((entry) => entry.startsWith('160000 '))
    .map((entry) => entry.slice(entry.indexOf('\t') + 1))
    .filter((path) => !existsSync(join(folder, path, '.git')));
  if (empty.length === 0) return;
  const paths = empty.map((path) => `:(literal)${path}`);
  await git.text(folder, [
    'submodule',
    'update',
    '--quiet',
    '--init',
    '--recursive',
    '--',
    ...paths,
  ]);
}
