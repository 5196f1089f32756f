import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isolatedEnv } from './scratch.js';

const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];

/** Runs git as a user would, and returns what it printed. */
export const git = (cwd: string, ...args: string[]) =>
  execFileSync('git', [...IDENTITY, ...args], {
    cwd,
    env: { ...process.env, ...isolatedEnv },
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();

export function writeFiles(folder: string, files: Record<string, string>, mode?: number) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { mode });
  }
}

export function commitFiles(repository: string, files: Record<string, string>) {
  writeFiles(repository, files);
  git(repository, 'add', '--all');
  git(repository, 'commit', '--message', 'Change files');
  return git(repository, 'rev-parse', 'HEAD');
}

/** Makes a repository at `path` and returns that path. With no files, it has no commit. */
export function makeRepository(
  path: string,
  files: Record<string, string> = { 'README.md': '# Sample\n' },
  branch = 'main',
) {
  mkdirSync(path, { recursive: true });
  git(path, 'init', '--initial-branch', branch);
  if (Object.keys(files).length > 0) commitFiles(path, files);
  return path;
}
