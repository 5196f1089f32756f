import { Git, ignoreRefusal } from '../git/git.js';

/** The full id of a commit that was noted some time ago, if the repository still has it. */
export function findCommit(
  env: Promise<NodeJS.ProcessEnv>,
  root: string,
  id: string,
): Promise<string | undefined> {
  const args = ['rev-parse', '--verify', '--end-of-options', `${id}^{commit}`];
  return new Git(env).text(root, args).catch(ignoreRefusal);
}
