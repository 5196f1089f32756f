import { resolve } from 'node:path';
import { type Git, GitError } from './git.js';

/** Messages in English, and no fetch: a partial clone's settings could name any program for it. */
const INERT = { env: { LC_ALL: 'C', GIT_ALLOW_PROTOCOL: '' } };

/**
 * The root of the checkout that `folder` is part of. A folder that merely lies inside one, such as
 * under a home folder kept in git, is part of none.
 */
export async function findRoot(git: Git, folder: string): Promise<string | undefined> {
  let place: string;
  try {
    place = await git.text(folder, ['rev-parse', '--is-inside-work-tree', '--show-cdup'], INERT);
  } catch (error) {
    if (error instanceof GitError && /not a git repository \(or/.test(error.message))
      return undefined;
    throw error;
  }
  const [isInside, pathUp] = place.split('\n');
  if (isInside !== 'true') return undefined;
  if (!pathUp) return folder;
  const tracked = await git.records(folder, ['ls-files', '-z'], INERT);
  return tracked.length > 0 ? resolve(folder, pathUp) : undefined;
}
