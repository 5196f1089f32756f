import { type FSWatcher, watch } from 'node:fs';
import { join } from 'node:path';
import { Alarm } from '../../fleet/alarm.js';
import type { Tracker } from '../../workspace/checkpoints/tracker.js';

const SETTLE_MS = 300;

/** Watches are a scarce resource on Linux, which the user's own tools need too. */
const MAX_FOLDERS = 500;

/** On Linux, a recursive watch would walk every ignored folder. */
const recursive = process.platform !== 'linux';

const depthOf = (path: string) => path.split('/').length;

async function foldersIn(tracker: Tracker, tree: string) {
  const { plain } = await tracker.snapshots.checkout();
  const listing = await plain(['ls-tree', '-r', '-d', '-z', '--name-only', tree]);
  const folders = listing.toString().split('\0').filter(Boolean);
  return folders.toSorted((a, b) => depthOf(a) - depthOf(b)).slice(0, MAX_FOLDERS);
}

/**
 * Has an agent's files looked at now and whenever they are edited, until `signal` aborts. A failure
 * loses little, since they are also looked at whenever the window or a command asks for them.
 */
export async function watchEdits(tracker: Tracker, tree: string, signal: AbortSignal) {
  const look = () => void tracker.refresh().catch(() => {});
  const settled = new Alarm(SETTLE_MS, look);
  const folders = recursive ? [] : await foldersIn(tracker, tree).catch(() => []);
  if (signal.aborted) return;
  const watchers = ['', ...folders].flatMap((folder): FSWatcher[] => {
    try {
      const path = join(tracker.place.cwd, folder);
      const watcher = watch(path, { recursive, persistent: false }, () => settled.start());
      return [watcher.on('error', () => {})];
    } catch {
      return [];
    }
  });
  signal.addEventListener('abort', () => {
    settled.cancel();
    for (const watcher of watchers) watcher.close();
  });
  look();
}
