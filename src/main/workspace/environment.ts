import { delimiter } from 'node:path';
import { readLoginPath } from './login-path.js';
import { withoutNpm } from './npm-environment.js';

/** These tie git to one repository, as when Weft is started from a hook or an alias. */
const GIT_LOCATION =
  /^GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|NAMESPACE|GRAFT_FILE|SHALLOW_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH)$/i;

const ELECTRON = /^ELECTRON_/i;

/** A worktree lies deeper than its project, so any git that runs in one may pass 260 characters. */
const withLongPaths = (env: NodeJS.ProcessEnv) => ({
  ...env,
  GIT_CONFIG_PARAMETERS: `'core.longpaths=true' ${env.GIT_CONFIG_PARAMETERS ?? ''}`.trim(),
});

/** The user's own environment, for agents and git, however Weft was started. Never rejects. */
export async function loadEnvironment(base: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const env = Object.fromEntries(
    Object.entries(withoutNpm(base)).filter(
      ([name]) => !ELECTRON.test(name) && !GIT_LOCATION.test(name),
    ),
  );
  if (process.platform === 'win32') return withLongPaths(env);
  // A terminal has read the shell's start-up files already.
  if (env.TERM) return env;
  const loginPath = await readLoginPath(env).catch(() => undefined);
  if (!loginPath) return env;
  const folders = [loginPath, env.PATH ?? ''].flatMap((path) => path.split(delimiter));
  return { ...env, PATH: [...new Set(folders)].filter(Boolean).join(delimiter) };
}
