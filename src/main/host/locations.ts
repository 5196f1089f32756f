import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

/** No shell expands a `~` that comes from a service file or a quoted value. */
const expandHome = (path: string) => path.replace(/^~(?=$|[\\/])/, () => homedir());

export const dataFolder = (): string =>
  resolve(expandHome(process.env.WEFT_HOME?.trim() || '~/.weft'));

export const manifestPath = (): string =>
  createRequire(import.meta.url).resolve('weft/package.json');

export const packageRoot = (): string => dirname(manifestPath());

export const rendererFolder = (): string => join(packageRoot(), 'out', 'renderer');
