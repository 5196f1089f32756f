import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import type { Git } from './git.js';
import { objectFormatOf, repositoryOf } from './git-folder.js';
import { treesOf } from './known-trees.js';

/** Ids of trees or commits. Only their files count, never their history. */
export interface Sides {
  base: string;
  ours: string;
  theirs: string;
}

export interface Merge {
  /** A conflicted file holds markers that are labelled `ours` and `theirs`. */
  tree: string;
  /** A conflict between renamed folders names no file, so go by this. */
  isClean: boolean;
  conflicts: string[];
}

const NOBODY = 'Weft <weft@localhost> 0 +0000';

/** Merge drivers and filters are defined in settings alone, so with none of them none can run. */
const NO_SETTINGS = {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_COUNT: '0',
};

/**
 * A git folder in which each pair of sides has its base as their only parent, because git before
 * 2.40 takes no merge base. The commits are written here since git would need a process for each.
 */
function layOut(merges: Sides[], trees: Map<string, string>, format: string) {
  const files = new Map<string, string | Buffer>([
    ['HEAD', 'ref: refs/heads/none\n'],
    ['config', `[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = ${format}\n`],
  ]);
  const commit = (id: string, parent?: string) => {
    const parents = parent ? `parent ${parent}\n` : '';
    const text = `tree ${trees.get(id)}\n${parents}author ${NOBODY}\ncommitter ${NOBODY}\n\n`;
    const object = `commit ${text.length}\0${text}`;
    const name = createHash(format).update(object).digest('hex');
    const path = join('objects', name.slice(0, 2), name.slice(2));
    if (!files.has(path)) files.set(path, deflateSync(object));
    return name;
  };
  const pairs = merges.map(({ base, ours, theirs }) => {
    const parent = commit(base);
    return [commit(ours, parent), commit(theirs, parent)];
  });
  // Git labels a conflict's markers with the names that it was given.
  const [[ours, theirs] = [], ...others] = pairs;
  files.set(join('refs', 'ours'), `${ours}\n`).set(join('refs', 'theirs'), `${theirs}\n`);
  const stdin = [['ours', 'theirs'], ...others].map((pair) => `${pair.join(' ')}\n`).join('');
  return { files, stdin };
}

function parseMerges(output: string): Merge[] {
  return output
    .split('\0\0')
    .slice(0, -1)
    .map((merge) => {
      const [status, tree = '', ...conflicts] = merge.split('\0');
      return { tree, isClean: status === '1', conflicts };
    });
}

async function runMerges(git: Git, root: string, merges: Sides[], keepsTrees: boolean) {
  if (merges.length === 0) return [];
  const repository = repositoryOf(root);
  const ids = merges.flatMap(({ base, ours, theirs }) => [base, ours, theirs]);
  const { files, stdin } = layOut(
    merges,
    await treesOf(git, root, ids),
    objectFormatOf(repository),
  );
  // No sandbox may write here, as one may in the system's folder for temporary files.
  const folder = mkdtempSync(join(repository, 'weft-merge-'));
  try {
    // For files this small, a trip to Node's thread pool costs several times what the write does.
    for (const [name, content] of files) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
    const [written, read] = keepsTrees ? [repository, folder] : [folder, repository];
    const env = {
      ...NO_SETTINGS,
      GIT_DIR: folder,
      GIT_WORK_TREE: root,
      GIT_OBJECT_DIRECTORY: join(written, 'objects'),
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(read, 'objects')),
    };
    const args = ['merge-tree', '--write-tree', '--stdin', '--name-only', '--no-messages'];
    return parseMerges(await git.text(root, args, { env, stdin }));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * Three-way merges that touch no file, index or ref, all in one run of git. `root` is the project's
 * folder, whose `.gitattributes` may choose git's own `union` and `binary` merges and no other.
 */
export const mergeAll = (git: Git, root: string, merges: Sides[]): Promise<Merge[]> =>
  runMerges(git, root, merges, true);

export async function mergeTrees(git: Git, root: string, sides: Sides): Promise<Merge> {
  const [merge] = await mergeAll(git, root, [sides]);
  if (!merge) throw new Error('Git gave no result for a merge.');
  return merge;
}

/** Like `mergeAll`, but leaves no objects behind in the repository. */
export const tryMerges = (
  git: Git,
  root: string,
  merges: Sides[],
): Promise<Omit<Merge, 'tree'>[]> => runMerges(git, root, merges, false);
