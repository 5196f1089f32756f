import type { Git } from '../../git/git.js';

export interface Tip {
  name: string;
  commit: string;
  tree: string;
}

export interface Base {
  /** Null if the agents began on a detached HEAD. */
  branch: string | null;
  commit: string;
}

/** Where work is headed: to the remote's branch, the local one, or whichever is ahead. */
export type Destination = 'remote' | 'local' | 'newer';

const FIELDS = ['refname', 'objectname', 'tree', 'upstream', 'upstream:trackshort'];
const FORMAT = `--format=${FIELDS.map((field) => `%(${field})`).join('%00')}`;

/** The base as it is now. Never asks the network. */
export async function readTip(git: Git, root: string, base: Base, to: Destination): Promise<Tip> {
  const { branch, commit: first } = base;
  if (branch === null) {
    const tree = await git.text(root, ['rev-parse', `${first}^{tree}`]);
    return { name: first.slice(0, 7), commit: first, tree };
  }
  const [localRef, remoteRefs] = [`refs/heads/${branch}`, `refs/remotes/*/${branch}`];
  const output = await git.text(root, ['for-each-ref', FORMAT, localRef, remoteRefs]);
  const refs = output.split('\n').map((line) => {
    const [ref = '', commit = '', tree = '', upstream, track] = line.split('\0');
    return { ref, commit, tree, upstream, isBehind: track === '<' };
  });
  const at = (wanted: string | undefined) => refs.find(({ ref }) => wanted && ref === wanted);
  const local = at(localRef);
  const remote =
    at(local?.upstream) ??
    at(`refs/remotes/origin/${branch}`) ??
    refs.find(({ ref }) => ref.startsWith('refs/remotes/'));
  const prefersRemote = to === 'remote' || (to === 'newer' && local?.isBehind);
  const tip = prefersRemote ? (remote ?? local) : (local ?? remote);
  if (!tip) throw new Error(`The branch ${branch} is gone.`);
  return { name: tip.ref.replace(/^refs\/\w+\//, ''), commit: tip.commit, tree: tip.tree };
}
