import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { manifestPath } from '../client/index.js';

const DOWNLOAD_PATIENCE_MS = 45_000;

function electronPackage(): string {
  try {
    return dirname(createRequire(manifestPath()).resolve('electron/package.json'));
  } catch {
    throw new Error('Electron is not installed');
  }
}

/** Looks where the package's own entry does. That one would block on a download, without limit. */
function expectedBinary(folder: string): string {
  const record = join(folder, 'path.txt');
  return join(
    process.env.ELECTRON_OVERRIDE_DIST_PATH ?? join(folder, 'dist'),
    existsSync(record) ? readFileSync(record, 'utf8') : 'electron',
  );
}

/** A slow download goes on for as long as this process does, so that the next start has it. */
async function download(folder: string) {
  console.error('Downloading Electron, which happens once…');
  const installer = spawn(process.execPath, [join(folder, 'install.js')], { stdio: 'ignore' });
  process.once('exit', () => installer.kill());
  const signal = AbortSignal.timeout(DOWNLOAD_PATIENCE_MS);
  const [code] = await once(installer, 'exit', { signal }).catch(() => {
    installer.unref();
    throw new Error('Electron has not finished downloading');
  });
  if (code !== 0) throw new Error('Electron could not be downloaded');
}

/** Throws with the reason if there is none to be had. */
export async function electronBinary(): Promise<string> {
  const folder = electronPackage();
  const isOurs = process.env.ELECTRON_OVERRIDE_DIST_PATH === undefined;
  if (isOurs && !existsSync(expectedBinary(folder))) await download(folder);
  const binary = expectedBinary(folder);
  if (!existsSync(binary)) throw new Error(`Electron is missing from ${dirname(binary)}`);
  return binary;
}
