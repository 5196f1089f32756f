import type { Git } from './git.js';
import { noteTree } from './known-trees.js';

/** Where a branch is, here or on one remote. */
export interface Tip {
  /** As git shows it, such as `main` or `origin/main`. */
  name: string;
  commit: string;
  tree: string;
  /** Null for the local branch. */
  remote: string | null;
  /** The `name` of the branch that it tracks, or empty. */
  upstream: string;
  isBehind: boolean;
}

const FIELDS = ['refname', 'objectname', 'tree', 'upstream:lstrip=2', 'upstream:trackshort'];
const FORMAT = `--format=${FIELDS.map((field) => `%(${field})`).join('%00')}`;

/** The local branch of this name and each remote's, as last fetched. */
export async function listTips(git: Git, root: string, branch: string): Promise<Tip[]> {
  const localRef = `refs/heads/${branch}`;
  const query = ['for-each-ref', FORMAT, localRef, `refs/remotes/*/${branch}`];
  return (await git.text(root, query)).split('\n').flatMap((line) => {
    const [ref = '', commit = '', tree = '', upstream = '', track] = line.split('\0');
    const remote = ref === localRef ? null : (ref.split('/')[2] ?? '');
    // A pattern also matches the branches in a folder of that name.
    if (remote !== null && ref !== `refs/remotes/${remote}/${branch}`) return [];
    noteTree(commit, tree);
    const name = remote === null ? branch : `${remote}/${branch}`;
    return { name, commit, tree, remote, upstream, isBehind: track === '<' };
  });
}
