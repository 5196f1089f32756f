import pLimit, { type LimitFunction } from 'p-limit';
import { type Git, ignoreRefusal } from './git.js';

const LOCAL = 'refs/heads/';
const REMOTE = 'refs/remotes/';

export interface Branch {
  /** Without the remote. */
  name: string;
  commit: string;
  /** Null for a local branch. */
  remote: string | null;
}

const commitAt = (git: Git, root: string, ref: string) =>
  git.text(root, ['show-ref', '--verify', '--hash', ref]).catch(ignoreRefusal);

const GIVE_UP_WHEN_STALLED = ['-c', 'http.lowSpeedLimit=1', '-c', 'http.lowSpeedTime=30'];

/** Whatever the user's settings, only the one branch changes, and not the FETCH_HEAD of their pull. */
const FETCH = [
  'fetch',
  '--quiet',
  '--no-tags',
  '--no-prune',
  '--refmap=',
  '--no-write-fetch-head',
  '--no-recurse-submodules',
];

/** By checkout. Two fetches of one branch would fail on its lock. */
const fetches = new Map<string, LimitFunction>();

export const REMOTE_TIMEOUT_MS = 120_000;

export function fetchBranch(git: Git, root: string, remote: string, name: string): Promise<string> {
  const inTurn = fetches.get(root) ?? pLimit(1);
  fetches.set(root, inTurn);
  const refspec = `+${LOCAL}${name}:${REMOTE}${remote}/${name}`;
  const args = [...GIVE_UP_WHEN_STALLED, ...FETCH, '--', remote, refspec];
  return inTurn(() => git.text(root, args, { timeoutMs: REMOTE_TIMEOUT_MS }));
}

/** A clone of a single branch refuses, and the branch works without. */
export const trackRemote = (git: Git, root: string, remote: string, name: string) =>
  git
    .text(root, ['branch', `--set-upstream-to=${REMOTE}${remote}/${name}`, '--', name])
    .catch(ignoreRefusal);

/** Finds a local branch, or fetches a remote one such as `origin/main`. */
export async function findBranch(git: Git, root: string, wanted: string): Promise<Branch> {
  const local = await commitAt(git, root, LOCAL + wanted);
  if (local) return { name: wanted, commit: local, remote: null };
  const remotes = (await git.text(root, ['remote'])).split('\n');
  const remote = remotes.find((name) => name && wanted.startsWith(`${name}/`));
  // These would mean something of their own in a refspec.
  if (remote && !/[*:^]/.test(wanted)) {
    const name = wanted.slice(remote.length + 1);
    await fetchBranch(git, root, remote, name);
    const commit = await commitAt(git, root, REMOTE + wanted);
    if (commit) return { name, commit, remote };
  }
  throw new Error(`There is no branch “${wanted}”. Name a local one, or one such as origin/main.`);
}

/** Most recently changed first. */
export async function listBranches(git: Git, root: string) {
  const format = '--format=%(refname)%00%(symref)%00%(worktreepath)%00';
  const output = await git.text(root, [
    'for-each-ref',
    '--sort=-committerdate',
    format,
    LOCAL,
    REMOTE,
  ]);
  const refs = output.split('\0\n').map((line) => line.split('\0'));
  return {
    branches: refs.flatMap(([ref, , worktree]) =>
      ref?.startsWith(LOCAL) ? { name: ref.slice(LOCAL.length), isCheckedOut: !!worktree } : [],
    ),
    remoteBranches: refs.flatMap(([ref, target]) =>
      ref?.startsWith(REMOTE) && !target ? ref.slice(REMOTE.length) : [],
    ),
  };
}

export async function mergeBase(git: Git, root: string, a: string, b: string) {
  return git.text(root, ['merge-base', a, b]).catch(ignoreRefusal);
}
