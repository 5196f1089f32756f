import { existsSync } from 'node:fs';
import { copyFile, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import type { Checkout } from './checkout.js';
import { ignoreRefusal } from './git.js';
import {
  type Change,
  compareTrees,
  type Entry,
  entryOf,
  inputOf,
  lineOf,
  putInIndex,
  type RawPath,
  recordsOf,
  type Run,
  stage,
} from './trees.js';
import { statOf } from './swap-file.js';

const LFS_COMMAND = /^git[- ]lfs( [\w%-]+)*$/;
const FILTER_OFF = ['clean=', 'smudge=', 'process=', 'required=false'];
const LINK = '120000';

/** Any filter but Git LFS could be a script of the project's, which an agent can edit. */
async function withoutFilters({ plain, scratch }: Checkout) {
  const query = ['config', '-z', '--get-regexp', String.raw`^filter\..*\.(clean|smudge|process)$`];
  const found = (await plain(query).catch(ignoreRefusal))?.toString().split('\0') ?? [];
  const filters = found.flatMap((record) => {
    const [, name, command = ''] = /^filter\.(.*)\.\w+\n([^]*)$/.exec(record) ?? [];
    return !name || LFS_COMMAND.test(command) ? [] : [name];
  });
  const settings = filters.flatMap((name) =>
    FILTER_OFF.flatMap((off) => ['-c', `filter.${name}.${off}`]),
  );
  const run: Run = (args, options) => scratch([...settings, ...args], options);
  return { run, filters };
}

async function findFiltered(run: Run, filters: string[], changes: Change[]) {
  if (filters.length === 0) return new Set<RawPath>();
  const paths = changes.map(({ path }) => path);
  const records = recordsOf(await run(['check-attr', '-z', '--stdin', 'filter'], inputOf(paths)));
  return new Set(paths.filter((_path, at) => filters.includes(records[at * 3 + 2] ?? '')));
}

/** What the user's own git made of these files, for those that have not been written since. */
async function readUntouched(checkout: Checkout, run: Run, paths: Set<RawPath>) {
  const { folder, gitFolder, scratchIndex } = checkout;
  const entries = new Map<RawPath, Entry | null>();
  const index = join(gitFolder, 'index');
  if (paths.size === 0 || !existsSync(index)) return entries;
  await copyFile(index, scratchIndex);
  // Git compares the content of a file that is as new as its index, which here it cannot do.
  const later = new Date(Date.now() + 60_000);
  await utimes(scratchIndex, later, later);
  const written = new Set(
    recordsOf(await run(['diff-files', '-z', '--name-only', '--ignore-submodules=all'])),
  );
  // Git goes by whole seconds, and so misses a write of the same size just after a checkout.
  const indexed = (await stat(index)).mtimeMs;
  for (const path of paths) {
    if (((await statOf(folder, path))?.mtimeMs ?? Infinity) > indexed) written.add(path);
  }
  for (const record of recordsOf(await run(['ls-files', '-z', '--stage']))) {
    const [, mode, id, path = ''] = /^(\d+) (\w+) 0\t([^]*)$/.exec(record) ?? [];
    if (paths.has(path) && !written.has(path)) entries.set(path, entryOf(mode, id));
  }
  return entries;
}

const octal = (byte: string) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`;
const quotedLine = (path: RawPath) => `"${path.replaceAll(/[^\w./-]/g, octal)}"\n`;

async function convertsAny(run: Run, changes: Change[]) {
  const files = changes.filter(({ to }) => to && to.mode !== LINK);
  if (files.length === 0) return false;
  const stdin = files.map(({ path }) => quotedLine(path)).join('');
  const ids = lineOf(await run(['hash-object', '--stdin-paths'], { stdin })).split('\n');
  return files.some(({ to }, at) => to?.id !== ids[at]);
}

/**
 * The tree that `git add --all` would make of the files on disk, whose exact bytes are `exact`.
 * Reads only the files that differ from `head`, given the answer for an `earlier` state of them.
 */
export async function asCommitted(
  checkout: Checkout,
  { head, exact }: { head: string; exact: string },
  earlier: { exact: string; tree: string },
): Promise<string> {
  if (exact === earlier.exact) return earlier.tree;
  const [{ run, filters }, changes] = await Promise.all([
    withoutFilters(checkout),
    compareTrees(checkout.exact, earlier.exact, exact),
  ]);
  const mayBeSame =
    earlier.exact === earlier.tree && (await findFiltered(run, filters, changes)).size === 0;
  if (mayBeSame && !(await convertsAny(run, changes))) return exact;

  const older = await compareTrees(checkout.exact, head, earlier.tree);
  const latest = [...new Map([...older, ...changes].map((each) => [each.path, each])).values()];
  const untouched = await readUntouched(checkout, run, await findFiltered(run, filters, latest));
  // Git converts a file by what the index holds of it, so that starts from HEAD every time.
  await run(['read-tree', head]);
  if (untouched.size > 0) await putInIndex(run, [...untouched]);
  const present = latest
    .filter(({ path, to }) => to && !untouched.has(path))
    .map(({ path }) => path);
  const deleted = latest.filter(({ to }) => !to).map(({ path }) => path);
  return stage(run, present, deleted);
}

/** The bytes that checking out a committed file would write. */
export async function asCheckedOut(checkout: Checkout, path: string, entry: Entry): Promise<Entry> {
  if (entry.mode === LINK) return entry;
  const { run } = await withoutFilters(checkout);
  const stdin = await run(['cat-file', '--filters', `--path=${path}`, entry.id]);
  const id = lineOf(await run(['hash-object', '-w', '--no-filters', '--stdin'], { stdin }));
  return { ...entry, id };
}
