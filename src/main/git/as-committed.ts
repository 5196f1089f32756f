import type { Checkout } from './checkout.js';
import { ignoreRefusal } from './git.js';
import {
  type Change,
  compareTrees,
  type Entry,
  lineOf,
  type RawPath,
  type Run,
  stage,
} from './trees.js';

const LFS_COMMAND = /^git[- ]lfs( [\w%-]+)*$/;
const FILTER_OFF = ['clean=', 'smudge=', 'process=', 'required=false'];
const LINK = '120000';

/** Any filter but Git LFS could be a script of the project's, which an agent can edit. */
async function withoutFilters({ plain, scratch }: Checkout): Promise<Run> {
  const query = ['config', '-z', '--get-regexp', String.raw`^filter\..*\.(clean|smudge|process)$`];
  const found = (await plain(query).catch(ignoreRefusal))?.toString().split('\0') ?? [];
  const settings = found.flatMap((record) => {
    const [, driver, command = ''] = /^(.*)\.\w+\n([^]*)$/.exec(record) ?? [];
    if (!driver || LFS_COMMAND.test(command)) return [];
    return FILTER_OFF.flatMap((off) => ['-c', `${driver}.${off}`]);
  });
  return (args, options) => scratch([...settings, ...args], options);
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
  const [run, changes] = await Promise.all([
    withoutFilters(checkout),
    compareTrees(checkout.exact, earlier.exact, exact),
  ]);
  if (earlier.exact === earlier.tree && !(await convertsAny(run, changes))) return exact;

  // Git converts a file by what the index holds of it, so that starts from HEAD every time.
  const [older] = await Promise.all([
    compareTrees(checkout.exact, head, earlier.tree),
    run(['read-tree', head]),
  ]);
  const latest = [...new Map([...older, ...changes].map((each) => [each.path, each])).values()];
  const present = latest.filter(({ to }) => to).map(({ path }) => path);
  const deleted = latest.filter(({ to }) => !to).map(({ path }) => path);
  return stage(run, present, deleted);
}

/** The bytes that checking out a committed file would write. */
export async function asCheckedOut(checkout: Checkout, path: string, entry: Entry): Promise<Entry> {
  if (entry.mode === LINK) return entry;
  const run = await withoutFilters(checkout);
  const stdin = await run(['cat-file', '--filters', `--path=${path}`, entry.id]);
  const id = lineOf(await run(['hash-object', '-w', '--no-filters', '--stdin'], { stdin }));
  return { ...entry, id };
}
