import { constants, existsSync, lstatSync, statSync } from 'node:fs';
import { copyFile, mkdir, readlink, rm, stat, symlink } from 'node:fs/promises';
import { dirname, isAbsolute, join, posix, resolve } from 'node:path';
import { type Git, GitError } from '../git/git.js';
import { isInside } from './inside.js';

const IGNORED = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard'];
const INSTRUCTIONS = /(?:^|\/)AGENTS(?:\.override)?\.md$|^\.(?:codex|agents)\//;
const VIRTUAL_ENVIRONMENT_MARKS = ['pyvenv.cfg', 'conda-meta'];
/** Some keep a whole Codex home there, with its sign-in and every thread. */
const CODEX_HOME_MARKS = ['auth.json', 'sessions'];
const MAX_NAMED_FILES = 3;

function pathspecsOf(pattern: string): string[] {
  const magic = pattern.startsWith('!') ? 'glob,exclude' : 'glob';
  const glob = posix.normalize(pattern.replace(/^!/, '').replaceAll('\\', '/')).replace(/\/$/, '');
  return [`:(${magic})${glob}`, `:(${magic})${glob}/**`];
}

async function findIgnored(git: Git, root: string, patterns: string[]): Promise<string[]> {
  // Git does not enter an ignored folder for this, so the packages' own instructions stay behind.
  const outermost = await git.records(root, [...IGNORED, '--directory']);
  const isCodexHome = CODEX_HOME_MARKS.some((mark) => existsSync(join(root, '.codex', mark)));
  const instructions = outermost.filter(
    (path) => INSTRUCTIONS.test(path) && !(isCodexHome && path.startsWith('.codex/')),
  );
  if (instructions.length === 0 && patterns.every((each) => each.startsWith('!'))) return [];
  const wantsPackages = patterns.some((each) => each.includes('node_modules'));
  const paths = await git.records(root, [
    ...IGNORED,
    '--',
    ...instructions.map((path) => `:(literal)${path}`),
    ...[...patterns, ...(wantsPackages ? [] : ['!**/node_modules'])].flatMap(pathspecsOf),
  ]);
  // A nested repository is listed as its folder.
  return paths.filter((path) => !path.endsWith('/'));
}

/** Gives the outermost of a path and its parents that passes `test`, and tests each only once. */
function outermostWhere(test: (path: string) => boolean) {
  const known = new Map<string, string | undefined>([['.', undefined]]);
  return function find(path: string): string | undefined {
    if (!known.has(path)) {
      known.set(path, find(posix.dirname(path)) ?? (test(path) ? path : undefined));
    }
    return known.get(path);
  };
}

const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false });

async function ignoredAmong(git: Git, folder: string, paths: string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const stdin = paths.map((path) => `./${path}\0`).join('');
  const ignored = await git
    .records(folder, ['check-ignore', '-z', '--no-index', '--stdin'], { stdin })
    .catch((error: unknown) => {
      if (error instanceof GitError && error.exitCode === 1) return [];
      throw error;
    });
  return new Set(ignored.map((path) => path.slice('./'.length)));
}

/** A link stays one where it leads to the same place in the copy. Says whether it was copied. */
async function copyLink(from: string, to: string, folder: string): Promise<boolean> {
  const target = await readlink(from);
  const copied = resolve(dirname(to), target);
  if (!isAbsolute(target) && isInside(folder, copied) && existsSync(copied)) {
    await symlink(target, to);
  } else if ((await stat(from).catch(() => undefined))?.isFile()) {
    await copyFile(from, to, constants.COPYFILE_EXCL);
  } else return false;
  return true;
}

function noteOn(paths: Iterable<string>, reason: string): string[] {
  const all = [...new Set(paths)];
  const more = all.length > MAX_NAMED_FILES ? ` and ${all.length - MAX_NAMED_FILES} more` : '';
  const named = all.slice(0, MAX_NAMED_FILES).join(', ');
  return all.length === 0 ? [] : [`Did not copy ${named}${more}: ${reason}.`];
}

interface Copy {
  root: string;
  folder: string;
  patterns: string[];
  /** Replaces the copies that are older than their originals. */
  refreshes?: boolean;
}

/**
 * Copies Codex's ignored instructions, and the ignored files that match `patterns`, from the main
 * checkout to a worktree. Overwrites nothing. Returns notes on what it left out.
 */
export async function copyIgnored(
  git: Git,
  { root, folder, patterns, refreshes }: Copy,
  signal?: AbortSignal,
): Promise<string[]> {
  const environmentOf = outermostWhere((path) =>
    VIRTUAL_ENVIRONMENT_MARKS.some((mark) => existsSync(join(root, path, mark))),
  );
  // A link on the branch could lead the copy out of the worktree.
  const obstacleOf = outermostWhere((path) => entryAt(join(folder, path))?.isDirectory() === false);
  const found = await findIgnored(git, root, patterns);
  const isOutdated = (path: string) => {
    if (!refreshes || obstacleOf(path) !== path) return false;
    const original = statSync(join(root, path), { throwIfNoEntry: false });
    return (original?.ctimeMs ?? 0) > (entryAt(join(folder, path))?.ctimeMs ?? 0);
  };
  const wanted = found.filter(
    (path) => !environmentOf(path) && (!obstacleOf(path) || isOutdated(path)),
  );
  const ignored = await ignoredAmong(git, folder, wanted);

  const links: string[] = [];
  for (const path of ignored) {
    signal?.throwIfAborted();
    const [from, to] = [join(root, path), join(folder, path)];
    await mkdir(dirname(to), { recursive: true });
    if (refreshes) await rm(to, { force: true });
    if (entryAt(from)?.isSymbolicLink()) links.push(path);
    else await copyFile(from, to, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
  }
  const strayLinks: string[] = [];
  for (const path of links) {
    if (!(await copyLink(join(root, path), join(folder, path), folder))) strayLinks.push(path);
  }

  const environments = found.flatMap((path) => environmentOf(path) ?? []);
  const blocked = found.filter((path) => (obstacleOf(path) ?? path) !== path);
  const exposed = wanted.filter((path) => !ignored.has(path));
  return [
    ...noteOn(environments, 'a virtual environment would import the main checkout'),
    ...noteOn(blocked, 'a link or file on this branch is in the way'),
    ...noteOn(exposed, 'not ignored on this branch, so it could be committed'),
    ...noteOn(strayLinks, 'a link to a folder or to nothing'),
  ];
}
