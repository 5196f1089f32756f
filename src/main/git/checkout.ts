import { mkdir, readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Git } from './git.js';
import { gitFolderOf, objectFormatOf, repositoryOf } from './git-folder.js';
import type { Run } from './trees.js';

export interface CheckoutPlace {
  /** The project's folder, whose `.git` the user has trusted. */
  root: string;
  /** `root` itself, or a worktree of its repository. */
  folder: string;
  /** A folder of Weft's own, for this checkout alone. */
  privateFolder: string;
  /** Where `folder` is by now, if it has been renamed without git. */
  movedTo?: string;
}

/** Ways to run git on a checkout, none of which reads its `.git` or writes the user's index. */
export interface Checkout {
  folder: string;
  privateFolder: string;
  /** The checkout's own git folder, and so its HEAD. */
  gitFolder: string;
  /** The git folder that all worktrees share. */
  repository: string;
  emptyTree: string;
  /** With the user's settings and index. Only for commands that convert no file. */
  plain: Run;
  /** With the user's settings and ignore rules, on the index of exact bytes. Only for listing. */
  listing: Run;
  /** On the index of exact bytes, with every conversion off. */
  exact: Run;
  /** With the user's settings, on an index that holds nothing between jobs. */
  scratch: Run;
  scratchIndex: string;
}

const EMPTY_TREES = {
  sha1: '4b825dc642cb6eb9a060e54bf8d69288fbee4904',
  sha256: '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321',
};

/** `info/attributes` outranks every `.gitattributes`. */
const NO_CONVERSIONS = '* -text !eol !filter -ident !working-tree-encoding !diff\n';

const asSettings = (settings: string[]) => settings.flatMap((setting) => ['-c', setting]);

const PRIVATE_INDEX = asSettings([
  'core.splitIndex=false',
  'core.sparseCheckout=false',
  'core.untrackedCache=false',
  'core.ignoreStat=false',
  'core.safecrlf=false',
  'index.sparse=false',
]);

/** A checkpoint then writes only the entries that have changed, and not one for every file. */
const SPLIT_INDEX = asSettings([
  'core.splitIndex=true',
  'splitIndex.sharedIndexExpire=1.hour.ago',
  // The larger part is found by its checksum.
  'index.skipHash=false',
]);

/** Git may spell a path otherwise: through no link, in another case, or with accents composed. */
async function isSamePlace(a: string, b: string) {
  if (a === b || basename(a) !== basename(b)) return a === b;
  const parents = await Promise.all(
    [a, b].map((path) => realpath(dirname(path)).catch(() => path)),
  );
  return parents[0] === parents[1];
}

/** Goes by the repository's own record, because an agent can rewrite a worktree's `.git`. */
async function findWorktree(repository: string, folder: string) {
  const parent = join(repository, 'worktrees');
  for (const name of existsSync(parent) ? await readdir(parent) : []) {
    const gitFolder = join(parent, name);
    const pointer = await readFile(join(gitFolder, 'gitdir'), 'utf8').catch(() => '');
    if (await isSamePlace(resolve(gitFolder, pointer.trim(), '..'), folder)) return gitFolder;
  }
  return undefined;
}

/** A git folder that shares the repository's objects and settings, but not its attributes. */
async function makePrivateFolder(path: string, repository: string, format: string) {
  const config = [
    `[include]\npath = ${JSON.stringify(join(repository, 'config'))}`,
    '[core]\nrepositoryformatversion = 1\nbare = false',
    `[extensions]\nobjectformat = ${format}\n`,
  ];
  await mkdir(join(path, 'refs'), { recursive: true, mode: 0o700 });
  await mkdir(join(path, 'info'), { recursive: true });
  await Promise.all([
    writeFile(join(path, 'HEAD'), 'ref: refs/heads/none\n'),
    writeFile(join(path, 'config'), config.join('\n')),
    writeFile(join(path, 'info', 'attributes'), NO_CONVERSIONS),
    // What a crash may have left.
    ...['index.lock', 'scratch', 'scratch.lock'].map((name) =>
      rm(join(path, name), { force: true }),
    ),
  ]);
}

export async function openCheckout(git: Git, place: CheckoutPlace): Promise<Checkout> {
  const { root, privateFolder, movedTo: folder = place.folder } = place;
  const repository = repositoryOf(root);
  const format = objectFormatOf(repository);
  const gitFolder =
    folder === root ? gitFolderOf(root) : await findWorktree(repository, place.folder);
  if (!gitFolder) throw new Error(`${folder} is no longer a worktree of ${root}.`);
  await makePrivateFolder(privateFolder, repository, format);

  const runner =
    (env: NodeJS.ProcessEnv, settings = PRIVATE_INDEX): Run =>
    (args, options) =>
      git.bytes(folder, [...settings, ...args], {
        ...options,
        env: { GIT_DIR: gitFolder, GIT_WORK_TREE: folder, ...env, ...options?.env },
      });
  const GIT_INDEX_FILE = join(privateFolder, 'index');
  const GIT_OBJECT_DIRECTORY = join(repository, 'objects');
  const scratchIndex = join(privateFolder, 'scratch');
  return {
    folder,
    privateFolder,
    gitFolder,
    repository,
    emptyTree: EMPTY_TREES[format],
    plain: runner({}, []),
    listing: runner({ GIT_INDEX_FILE }, [...PRIVATE_INDEX, ...SPLIT_INDEX]),
    exact: runner({ GIT_DIR: privateFolder, GIT_INDEX_FILE, GIT_OBJECT_DIRECTORY }, [
      ...PRIVATE_INDEX,
      ...SPLIT_INDEX,
    ]),
    scratch: runner({ GIT_INDEX_FILE: scratchIndex }),
    scratchIndex,
  };
}
