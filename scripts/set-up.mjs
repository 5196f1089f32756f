// Makes a fresh clone ready to build and test. It runs before anything is installed.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

/** @param {string} path */
const read = (path) => (existsSync(join(root, path)) ? readFileSync(join(root, path), 'utf8') : '');

/**
 * @param {string} lockfile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
const packagesIn = (lockfile) => JSON.parse(read(lockfile) || '{}').packages ?? {};

function checkNode() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) return;
  throw new Error(`Node ${process.version} is too old. Install 20.19, or 22.12 or later.`);
}

function installPackages() {
  const installed = packagesIn('node_modules/.package-lock.json');
  const complete = Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
  if (complete) return;
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Packages are missing. Run `npm run set-up`.');
  console.error('Installing packages…');
  // No package needs its scripts, and our own `prepare` would lead back here.
  const args = [
    npm,
    'install',
    '--no-save',
    '--ignore-scripts',
    '--include=dev',
    '--include=optional',
  ];
  // Electron's installer names a newer Node than it needs, which is not worth a warning.
  execFileSync(process.execPath, [...args, '--no-audit', '--no-fund', '--loglevel=error'], {
    cwd: root,
    stdio: ['ignore', process.stderr, 'inherit'],
  });
}

function generateProtocol() {
  const folder = 'src/main/codex/generated';
  const stamp = `${folder}/codex-version`;
  const { version } = JSON.parse(read('node_modules/@openai/codex/package.json'));
  if (read(stamp) === version) return;
  console.error(`Generating the protocol types of Codex ${version}…`);
  const throwAwayHome = mkdtempSync(join(tmpdir(), 'weft-codex-'));
  const codex = 'node_modules/@openai/codex/bin/codex.js';
  try {
    rmSync(join(root, folder), { recursive: true, force: true });
    execFileSync(
      process.execPath,
      [codex, 'app-server', 'generate-ts', '--experimental', '--out', folder],
      { cwd: root, env: { ...process.env, CODEX_HOME: throwAwayHome }, stdio: 'pipe' },
    );
    writeFileSync(join(root, stamp), version);
  } finally {
    rmSync(throwAwayHome, { recursive: true, force: true });
  }
}

try {
  checkNode();
  installPackages();
  generateProtocol();
} catch (error) {
  console.error(`Weft could not be set up. ${error instanceof Error ? error.message : ''}`);
  process.exitCode = 1;
}
