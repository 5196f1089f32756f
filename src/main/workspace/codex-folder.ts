import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { CodexDifference } from '../../shared/setup.js';

const FOLDER = '.codex';
const MAX_ENTRIES = 5000;
const MAX_BYTES = 32 * 1024 * 1024;
const MAX_SHOWN_BYTES = 64 * 1024;

const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });

/** Follows links, as Codex does. */
function filesIn(worktree: string): string[] {
  const files: string[] = [];
  const entries = statOf(join(worktree, FOLDER))?.isDirectory() ? [FOLDER] : [];
  let bytes = 0;
  for (const entry of entries) {
    const stats = statOf(join(worktree, entry));
    if (stats?.isDirectory()) {
      const names = readdirSync(join(worktree, entry)).toSorted();
      for (const name of names) entries.push(`${entry}/${name}`);
    } else if (stats?.isFile()) {
      files.push(entry);
      bytes += stats.size;
    }
    if (entries.length > MAX_ENTRIES || bytes > MAX_BYTES) {
      const limit = `${MAX_ENTRIES} files or 32 MB`;
      throw new Error(`${join(worktree, FOLDER)} holds over ${limit}. Move some of it elsewhere.`);
    }
  }
  return files;
}

function holds(path: string, bytes: Buffer): boolean {
  const stats = statOf(path);
  return !!stats?.isFile() && stats.size === bytes.length && readFileSync(path).equals(bytes);
}

const shown = (bytes: Buffer) =>
  bytes.length > MAX_SHOWN_BYTES || bytes.includes(0) ? null : bytes.toString();

/**
 * What a worktree's `.codex` has that the trusted one in `root` does not. Codex runs the MCP
 * servers and hooks named there outside the sandbox.
 */
export function codexDifference(root: string, worktree: string): CodexDifference | undefined {
  const changed = filesIn(worktree)
    .map((path) => ({ path, bytes: readFileSync(join(worktree, path)) }))
    .filter(({ path, bytes }) => !holds(join(root, path), bytes));
  if (changed.length === 0) return undefined;
  const hash = createHash('sha256');
  for (const { path, bytes } of changed) hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  return {
    digest: hash.digest('hex'),
    files: changed.map(({ path, bytes }) => ({ path, text: shown(bytes) })),
  };
}
