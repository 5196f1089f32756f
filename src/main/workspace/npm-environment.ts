import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

const ABOUT_THE_SCRIPT =
  /^(INIT_CWD|NODE|COLOR|npm_(command|execpath|node_execpath|lifecycle_.+|package_.+)|npm_config_(local_prefix|loglevel|global_prefix|node_gyp|npm_version|user_agent))$/i;

const LAST_ADDED_FOLDER = /[\\/]node-gyp-bin$/;
const PACKAGE_BINARIES = /[\\/]node_modules[\\/]\.bin$/;

/** npm exports these settings even when nobody has set them. */
function npmDefaults(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const home = env.HOME ?? homedir();
  const nodeFolder = dirname(env.npm_node_execpath ?? '');
  const isWindows = process.platform === 'win32';
  return {
    npm_config_allow_scripts: '',
    npm_config_cache: isWindows ? join(env.LOCALAPPDATA ?? home, 'npm-cache') : join(home, '.npm'),
    npm_config_globalconfig: join(env.npm_config_global_prefix ?? '', 'etc', 'npmrc'),
    npm_config_init_module: join(home, '.npm-init.js'),
    npm_config_noproxy: '',
    npm_config_prefix: isWindows ? nodeFolder : dirname(nodeFolder),
    npm_config_userconfig: join(home, '.npmrc'),
  };
}

const isAdded = (folder: string) => LAST_ADDED_FOLDER.test(folder) || PACKAGE_BINARIES.test(folder);

/** npm puts every `node_modules/.bin` above the package first, and then a folder of its own. */
function withoutNpmFolders(path: string): string {
  const folders = path.split(delimiter);
  const end = folders.findLastIndex((folder) => LAST_ADDED_FOLDER.test(folder));
  return folders.filter((folder, at) => at > end || !isAdded(folder)).join(delimiter);
}

/** Undoes `npm start`, which would point an agent's npm at Weft's own package and tools. */
export function withoutNpm(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  if (!Object.keys(env).some((name) => /^npm_(execpath|lifecycle_event)$/i.test(name))) return env;
  const defaults = npmDefaults(env);
  return Object.fromEntries(
    Object.entries(env)
      .filter(([name, value]) => !ABOUT_THE_SCRIPT.test(name) && value !== defaults[name])
      .map(([name, value = '']) => [name, /^PATH$/i.test(name) ? withoutNpmFolders(value) : value]),
  );
}
