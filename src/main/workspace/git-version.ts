import { dirname } from 'node:path';
import { Git } from '../git/git.js';

/** The first with `merge-tree --stdin`. */
const OLDEST = '2.39';

/** Rejects for a git that is too old for some of what Weft does. */
export async function gitVersion(env: Promise<NodeJS.ProcessEnv>): Promise<string> {
  const text = await new Git(env).text(dirname(process.execPath), ['version']);
  const version = /\d+\.\d+/.exec(text)?.[0] ?? OLDEST;
  if (version.localeCompare(OLDEST, 'en', { numeric: true }) >= 0) return text;
  throw new Error(`${text} cannot forecast or land. Install ${OLDEST} or later.`);
}
