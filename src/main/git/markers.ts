import type { Git } from './git.js';
import { nameOf, parseChanges, SUBMODULE } from './trees.js';

const USUAL_SIZE = 7;
const CANDIDATES = ['diff-tree', '-r', '-z', '--text', '--no-textconv', '-G^(<{7}|>{7})'];

/**
 * The files in which `to` has more conflict markers than `from`. A file that has to hold such lines
 * says so as git expects, with a larger `conflict-marker-size` in the attributes of `root`.
 */
export async function findMarkers(git: Git, root: string, from: string, to: string) {
  const found: string[] = [];
  for (const change of parseChanges(await git.bytes(root, [...CANDIDATES, from, to, '--']))) {
    const name = nameOf(change.path);
    const query = ['check-attr', '-z', 'conflict-marker-size', '--', name];
    const size = Number((await git.records(root, query))[2]) || USUAL_SIZE;
    const marker = new RegExp(`^(<{${size}}|>{${size}})( |$)`, 'gm');
    const [before = 0, after = 0] = await Promise.all(
      [change.from, change.to].map(async (entry) => {
        if (!entry || entry.mode === SUBMODULE) return 0;
        const text = await git.text(root, ['cat-file', 'blob', entry.id]);
        return text.includes('\0') ? 0 : (text.match(marker)?.length ?? 0);
      }),
    );
    if (after > before) found.push(name);
  }
  return found;
}
