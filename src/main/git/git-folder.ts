import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';

const readText = (file: string) => readFileSync(file, 'utf8').trim();

/** The git folder that all worktrees of a repository share. */
export function repositoryOf(root: string): string {
  const gitFolder = gitFolderOf(root);
  const pointer = join(gitFolder, 'commondir');
  return existsSync(pointer) ? resolve(gitFolder, readText(pointer)) : gitFolder;
}

/** Where a checkout says that its HEAD and index are. An agent's worktree may lie about that. */
export function gitFolderOf(checkout: string): string {
  const entry = join(checkout, '.git');
  if (statSync(entry).isDirectory()) return entry;
  return resolve(checkout, readText(entry).replace(/^gitdir:\s*/, ''));
}

/** Git reads this setting from the repository's own file alone, and follows no include for it. */
export const objectFormatOf = (repository: string): 'sha1' | 'sha256' =>
  /^\s*objectformat\s*=\s*sha256/im.test(readText(join(repository, 'config'))) ? 'sha256' : 'sha1';

/** HEAD's commit, with no process to start. Undefined if its branch has no file, as once packed. */
export function peekAtHead(gitFolder: string, repository: string): string | undefined {
  try {
    const head = readText(join(gitFolder, 'HEAD'));
    const branch = /^ref: (refs\/heads\/.+)/.exec(head)?.[1];
    return branch ? readText(join(repository, branch)) : head;
  } catch {
    return undefined;
  }
}
