import { dirname } from 'node:path';
import { Git } from '../git/git.js';

export const gitVersion = (env: Promise<NodeJS.ProcessEnv>): Promise<string> =>
  new Git(env).text(dirname(process.execPath), ['version']);
