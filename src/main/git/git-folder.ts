import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Git } from './git.js';

/** The git folder that all worktrees of a repository share. */
export const repositoryOf = async (git: Git, root: string): Promise<string> =>
  resolve(root, await git.text(root, ['rev-parse', '--git-common-dir']));

/** Where a checkout says that its HEAD and index are. An agent's worktree may lie about that. */
export function gitFolderOf(checkout: string): string {
  const entry = join(checkout, '.git');
  if (statSync(entry).isDirectory()) return entry;
  return resolve(
    checkout,
    readFileSync(entry, 'utf8')
      .replace(/^gitdir:/, '')
      .trim(),
  );
}
