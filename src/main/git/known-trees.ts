import type { Git } from './git.js';

const MOST_KNOWN = 1000;
const OBJECT_ID = /^[\da-f]{40,}$/;

/** An id names the same tree for ever, in every repository. Oldest first. */
const trees = new Map<string, string>();

/** Spares a later process. `id` is that of a commit, or of the tree itself. */
export function noteTree(id: string, tree: string): void {
  if (!OBJECT_ID.test(id)) return;
  trees.delete(id);
  trees.set(id, tree);
  for (const oldest of trees.keys()) {
    if (trees.size <= MOST_KNOWN) break;
    trees.delete(oldest);
  }
}

export const treeIfKnown = (id: string): string | undefined => trees.get(id);

/** By the ids of commits or trees. */
export async function treesOf(git: Git, root: string, ids: string[]): Promise<Map<string, string>> {
  const found = new Map(ids.map((id) => [id, trees.get(id) ?? '']));
  const unknown = [...found.keys()].filter((id) => !found.get(id));
  if (unknown.length > 0) {
    const query = ['rev-parse', ...unknown.map((id) => `${id}^{tree}`), '--'];
    const answer = (await git.text(root, query)).split('\n');
    for (const [at, id] of unknown.entries()) found.set(id, answer[at] ?? '');
  }
  for (const [id, tree] of found) noteTree(id, tree);
  return found;
}

export const treeOf = async (git: Git, root: string, id: string): Promise<string> =>
  (await treesOf(git, root, [id])).get(id) ?? '';
