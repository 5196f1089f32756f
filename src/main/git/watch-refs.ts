import { type FSWatcher, readdirSync, watch } from 'node:fs';
import { join } from 'node:path';

const ANY = '*';

/**
 * Calls `onChange` once, when `branch` may have moved here or on a remote. Git replaces a ref's file
 * and prunes its folders, so a watch does not last: begin another before reading the refs again.
 */
export function watchBranch(repository: string, branch: string, onChange: () => void): () => void {
  const watchers: FSWatcher[] = [];
  const stop = () => watchers.splice(0).forEach((watcher) => watcher.close());
  const fire = () => {
    stop();
    onChange();
  };

  function follow(folder: string, [next, ...rest]: string[]) {
    if (next === undefined) return;
    try {
      const watcher = watch(folder, { persistent: false }, (_event, name) => {
        if (next === ANY || name === next || name === null) fire();
      });
      watchers.push(watcher.on('error', fire));
      const names = next === ANY ? readdirSync(folder) : [next];
      for (const name of names) follow(join(folder, name), rest);
    } catch {
      // The folder is not there yet, and its parent's watcher will tell when it is.
    }
  }

  const refs = join(repository, 'refs');
  follow(refs, ['heads', ...branch.split('/')]);
  follow(refs, ['remotes', ANY, ...branch.split('/')]);
  follow(repository, ['packed-refs']);
  follow(join(repository, 'reftable'), ['tables.list']);
  return stop;
}
