import { realpath, stat } from 'node:fs/promises';
import { isAbsolute, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { codeOf, messageOf } from '../../shared/errors.js';
import { expandHome } from './expand-home.js';

const QUOTED = /^["'“‘](.*)["'”’]$/s;

function expand(path: string): string {
  if (/^file:/i.test(path)) return fileURLToPath(path);
  return resolve(expandHome(path));
}

/** What the user may have meant, most literal first: a folder's name can end in a space. */
function readingsOf(typed: string): string[] {
  const cleaned = typed.trim().replace(QUOTED, '$1');
  if (cleaned === '') throw new Error('Enter the path of a folder.');
  // A folder dropped on a terminal arrives with its spaces escaped.
  const unescaped = process.platform === 'win32' ? cleaned : cleaned.replace(/\\(.)/g, '$1');
  return [...new Set([typed, cleaned, unescaped].map(expand))];
}

/** For a setting, where there is no current folder that a relative path could start from. */
export function absolutePath(typed: string): string {
  const cleaned = typed.trim().replace(QUOTED, '$1');
  if (/^file:/i.test(cleaned) || isAbsolute(expandHome(cleaned))) return expand(cleaned);
  throw new Error(
    `“${cleaned}” is not a full path. Give one from the root of the disk, or from ~.`,
  );
}

/** The one spelling of a folder, with links resolved and the case that it has on disk. */
export async function canonicalFolder(typed: string): Promise<string> {
  const readings = readingsOf(typed);
  for (const path of readings) {
    const stats = await stat(path).catch((error: unknown) => {
      if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
      throw new Error(
        `${path} cannot be opened (${messageOf(error)}). Check the path and its permissions.`,
      );
    });
    if (stats?.isDirectory()) return realpath(path);
    if (stats) throw new Error(`${path} is a file. Choose the folder that holds it.`);
  }
  throw new Error(`There is no folder at ${readings.at(-1)}. Check the path, or create it first.`);
}
