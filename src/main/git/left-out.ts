import { access } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Checkout } from './checkout.js';
import { nameOf, recordsOf } from './trees.js';

const SUBMODULE = '160000 ';

/** Each folder that has a file in the index, and each submodule. */
function foldersOf(entries: string[]) {
  const folders = new Set<string>();
  for (const entry of entries) {
    const path = entry.slice(entry.indexOf('\t') + 1);
    let folder = entry.startsWith(SUBMODULE) ? path : posix.dirname(path);
    for (; folder !== '.' && !folders.has(folder); folder = posix.dirname(folder)) {
      folders.add(folder);
    }
  }
  return [...folders];
}

/** What a checkout has that the snapshot just taken of it does not hold. */
export async function findLeftOut({ folder, listing }: Checkout) {
  const list = async (...flags: string[]) =>
    recordsOf(await listing(['ls-files', '-z', ...flags])).map(nameOf);
  const [ignored, untracked, entries] = await Promise.all([
    list('--others', '--exclude-standard', '--ignored', '--directory'),
    list('--others', '--exclude-standard'),
    list('--stage'),
  ]);
  const amongTracked = await Promise.all(
    foldersOf(entries).map((path) =>
      access(join(folder, path, '.git')).then(
        () => [`${path}/`],
        () => [],
      ),
    ),
  );
  const repositories = [...untracked.filter((path) => path.endsWith('/')), ...amongTracked.flat()];
  return { ignored, repositories };
}
