import { sep } from 'node:path';
import type { Rpc } from './rpc.js';

const IN_GIT_FOLDER = /(?:^|\/)\.git(?:\/|$)/;

/** Paths relative to `root`, best match first. A folder's ends in a slash. */
export async function searchFiles(rpc: Rpc, root: string, query: string): Promise<string[]> {
  const { files } = await rpc.request('fuzzyFileSearch', {
    query,
    roots: [root],
    cancellationToken: null,
  });
  return files
    .map(({ path, match_type: kind }) => path.replaceAll(sep, '/') + (kind === 'file' ? '' : '/'))
    .filter((path) => !IN_GIT_FOLDER.test(path));
}
