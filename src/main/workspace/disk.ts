import { once } from 'node:events';
import { statfs } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';

/** The bytes that each folder takes. Counted on another thread, since it visits every file. */
export async function measureFolders(folders: string[], signal?: AbortSignal): Promise<number[]> {
  const script = createRequire(import.meta.url).resolve('./measure-worker.cjs');
  const worker = new Worker(script, { workerData: folders, execArgv: [] });
  try {
    const [sizes] = (await once(worker, 'message', { signal })) as [number[]];
    return sizes;
  } finally {
    await worker.terminate();
  }
}

/** What is left on the fullest of the disks that hold `folders`. Infinity if none of them exists. */
export async function leastFreeBytes(folders: string[]): Promise<number> {
  const free = [...new Set(folders)].map((folder) =>
    statfs(folder).then(
      ({ bavail, bsize }) => bavail * bsize,
      () => Infinity,
    ),
  );
  return Math.min(...(await Promise.all(free)));
}
