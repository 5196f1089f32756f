import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { GitError } from './git.js';

/**
 * Runs a command that takes these locks. If it is killed, those that it took are deleted, since they
 * would stop every later command of the user's. Git gives up at once on a lock that is another's.
 */
export async function holdingLocks<T>(locks: string[], run: () => Promise<T>): Promise<T> {
  const free = locks.filter((lock) => !existsSync(lock));
  try {
    return await run();
  } catch (error) {
    const wasKilled = error instanceof GitError && error.exitCode === null;
    if (wasKilled) await Promise.all(free.map((lock) => rm(lock, { force: true })));
    throw error;
  }
}
