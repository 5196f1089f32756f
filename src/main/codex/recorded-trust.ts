import { existsSync } from 'node:fs';
import { readFile, realpath } from 'node:fs/promises';
import { dirname, join, resolve, toNamespacedPath } from 'node:path';
import type { Rpc } from './rpc.js';

type Projects = Record<string, { trust_level?: string } | undefined>;

/** The folder, then each one above it. */
export function withAncestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...withAncestors(parent)];
}

/** Follows one of the files in which git notes a path, which may be relative to that file. */
async function followPointer(file: string): Promise<string> {
  const target = (await readFile(file, 'utf8')).replace(/^gitdir:/, '').trim();
  return realpath(resolve(dirname(file), target));
}

/** Undefined unless the repository points back: any folder can claim to be its worktree. */
async function mainCheckoutOf(worktree: string): Promise<string | undefined> {
  try {
    const dotGit = join(worktree, '.git');
    const gitDir = await followPointer(dotGit);
    const isListed = (await followPointer(join(gitDir, 'gitdir'))) === dotGit;
    const main = dirname(dirname(dirname(gitDir)));
    return isListed && dirname(gitDir) === join(main, '.git', 'worktrees') ? main : undefined;
  } catch {
    return undefined;
  }
}

const comparable = (path: string) =>
  process.platform === 'win32' ? toNamespacedPath(path).toLowerCase() : path;

/**
 * What the user's Codex config says of a canonical folder, if anything. As in Codex, the folder's
 * own entry counts first, then its repository's, then that of a linked worktree's main checkout.
 */
export async function readRecordedTrust(rpc: Rpc, folder: string): Promise<boolean | undefined> {
  const { config } = await rpc.request('config/read', {});
  const projects = Object.entries((config.projects ?? {}) as Projects);
  const levels = new Map(projects.map(([path, entry]) => [comparable(path), entry?.trust_level]));
  const root = withAncestors(folder).find((path) => existsSync(join(path, '.git')));
  const level = [folder, root, root && (await mainCheckoutOf(root))]
    .map((path) => path && levels.get(comparable(path)))
    .find(Boolean);
  return level === undefined ? undefined : level === 'trusted';
}
