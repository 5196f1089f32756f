import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';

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
