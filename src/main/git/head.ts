import { type Git, GitError } from './git.js';
import { noteTree } from './known-trees.js';

const BRANCHES = 'refs/heads/';

export interface Head {
  /** Null on a detached HEAD. */
  branch: string | null;
  /** Null before the first commit. */
  commit: string | null;
}

export interface StartingPoint extends Head {
  commit: string;
  branches: string[];
}

const branchOf = (ref: string) => (ref.startsWith(BRANCHES) ? ref.slice(BRANCHES.length) : null);

/** Runs a query whose exit code 1 means "there is none". */
const query = (git: Git, root: string, args: string[]) =>
  git.text(root, args).catch((error: unknown) => {
    if (error instanceof GitError && error.exitCode === 1) return null;
    throw error;
  });

export async function readHead(git: Git, root: string): Promise<Head> {
  const [ref, commit] = await Promise.all([
    query(git, root, ['symbolic-ref', '--quiet', 'HEAD']),
    query(git, root, ['rev-parse', '--quiet', '--verify', 'HEAD']),
  ]);
  return { branch: branchOf(ref ?? ''), commit };
}

/** All that branching off HEAD takes, from one process. Rejects before the first commit. */
export async function readStartingPoint(git: Git, root: string): Promise<StartingPoint> {
  const output = await git.text(root, [
    'rev-parse',
    'HEAD',
    'HEAD^{tree}',
    '--symbolic-full-name',
    'HEAD',
    `--glob=${BRANCHES}*`,
    '--',
  ]);
  const [commit = '', tree = '', ref = '', ...refs] = output.split('\n');
  noteTree(commit, tree);
  return {
    commit,
    branch: branchOf(ref),
    branches: refs.flatMap((other) => branchOf(other) ?? []),
  };
}
