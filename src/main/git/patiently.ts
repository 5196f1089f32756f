import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../../shared/errors.js';

const WAITS_MS = [50, 200, 500];
const LOCKED = new Set<unknown>(['EBUSY', 'EPERM', 'EACCES']);

/** Tries a rename again, since on Windows a virus scanner or an indexer holds a file for a moment. */
export async function patiently<T>(work: () => T | Promise<T>): Promise<T> {
  for (const wait of WAITS_MS) {
    try {
      return await work();
    } catch (error) {
      if (!LOCKED.has(codeOf(error))) throw error;
      await sleep(wait);
    }
  }
  return work();
}
