import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { PackageCache } from '../../shared/setup.js';

function usualCaches(env: NodeJS.ProcessEnv) {
  const home = env.HOME ?? homedir();
  const local = env.LOCALAPPDATA ?? join(home, 'AppData', 'Local');
  const xdgCache = env.XDG_CACHE_HOME ?? join(home, '.cache');
  const xdgData = env.XDG_DATA_HOME ?? join(home, '.local', 'share');
  const isWindows = process.platform === 'win32';
  const byPlatform = (mac: string, other: string) =>
    isWindows ? local : process.platform === 'darwin' ? join(home, mac) : other;
  const caches = byPlatform('Library/Caches', xdgCache);
  const npm = env.npm_config_cache ?? (isWindows ? join(local, 'npm-cache') : join(home, '.npm'));
  const uv = env.UV_CACHE_DIR ?? (isWindows ? join(local, 'uv', 'cache') : join(xdgCache, 'uv'));
  const cargo = env.CARGO_HOME ?? join(home, '.cargo');
  const goModules = env.GOMODCACHE ?? join(home, 'go', 'pkg', 'mod');
  // Never a tool's whole home folder, which also holds programs that the user runs.
  return [
    { tool: 'npm', sign: 'package.json', path: join(npm, '_cacache') },
    {
      tool: 'pnpm',
      sign: 'pnpm-lock.yaml',
      path: join(byPlatform('Library', xdgData), 'pnpm', 'store'),
    },
    { tool: 'uv', sign: 'uv.lock', path: uv },
    { tool: 'pip', sign: 'requirements.txt', path: join(caches, 'pip') },
    { tool: 'Cargo registry', sign: 'Cargo.toml', path: join(cargo, 'registry') },
    { tool: 'Cargo git', sign: 'Cargo.toml', path: join(cargo, 'git') },
    { tool: 'Go modules', sign: 'go.mod', path: goModules },
    { tool: 'Go builds', sign: 'go.mod', path: env.GOCACHE ?? join(caches, 'go-build') },
  ];
}

/** The caches of the tools that the project in `root` uses. */
export const packageCaches = (root: string, env: NodeJS.ProcessEnv): PackageCache[] =>
  usualCaches(env).flatMap(({ sign, ...cache }) => (existsSync(join(root, sign)) ? cache : []));
