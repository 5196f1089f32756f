import type { Git, GitOptions } from './git.js';

/** Runs git in one repository, with whatever index and settings its maker chose. */
export type Run = (args: string[], options?: GitOptions) => ReturnType<Git['bytes']>;

/** A path with a character for each byte, since a file's name need not be valid UTF-8. */
export type RawPath = string;

export interface Entry {
  mode: string;
  id: string;
}

export interface Change {
  path: RawPath;
  from: Entry | null;
  to: Entry | null;
}

export const SUBMODULE = '160000';

export const bytesOf = (path: RawPath): Buffer => Buffer.from(path, 'latin1');

export const nameOf = (path: RawPath): string => bytesOf(path).toString();

export const recordsOf = (output: Buffer): RawPath[] =>
  output.toString('latin1').split('\0').slice(0, -1);

export const inputOf = (records: RawPath[]): GitOptions => ({
  stdin: bytesOf(records.map((record) => `${record}\0`).join('')),
});

export const lineOf = (output: Buffer): string => output.toString().trimEnd();

export const entryOf = (mode = '', id = ''): Entry | null =>
  /^0+$/.test(mode) ? null : { mode, id };

export const isSameEntry = (a: Entry | null, b: Entry | null): boolean =>
  a?.id === b?.id && a?.mode === b?.mode;

/** Reads the output of `--raw -z`, without renames. */
export function parseChanges(output: Buffer): Change[] {
  const records = recordsOf(output);
  const changes: Change[] = [];
  for (let at = 0; at < records.length; at += 2) {
    const [fromMode, toMode, fromId, toId] = (records[at] ?? '').slice(1).split(' ');
    const path = records[at + 1] ?? '';
    changes.push({ path, from: entryOf(fromMode, fromId), to: entryOf(toMode, toId) });
  }
  return changes;
}

/** The files that differ between two trees. Submodules are left out. */
export async function compareTrees(run: Run, from: string, to: string): Promise<Change[]> {
  if (from === to) return [];
  const changes = parseChanges(
    await run(['diff-tree', '-r', '-z', '--no-renames', from, to, '--']),
  );
  return changes.filter((each) => each.from?.mode !== SUBMODULE && each.to?.mode !== SUBMODULE);
}

export async function dropFromIndex(run: Run, paths: RawPath[]): Promise<void> {
  if (paths.length === 0) return;
  await run(['update-index', '--force-remove', '-z', '--stdin'], inputOf(paths));
}

/** Makes the index hold these files as they are on disk, and returns its tree. */
export async function stage(run: Run, present: RawPath[], deleted: RawPath[]): Promise<string> {
  // A deleted file's folder may now be a link, which `--remove` refuses to look behind.
  await dropFromIndex(run, deleted);
  await run(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], inputOf(present));
  return lineOf(await run(['write-tree']));
}

export async function putInIndex(run: Run, files: [RawPath, Entry | null][]): Promise<void> {
  const records = files.flatMap(([path, entry]) =>
    entry ? `${entry.mode} ${entry.id}\t${path}` : [],
  );
  await run(['update-index', '--add', '--replace', '-z', '--index-info'], inputOf(records));
}
