import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { expandHome } from '../workspace/expand-home.js';

export const dataFolder = (): string =>
  resolve(expandHome(process.env.WEFT_HOME?.trim() || '~/.weft'));

export const manifestPath = (): string =>
  createRequire(import.meta.url).resolve('weft/package.json');

export const readManifest = () =>
  JSON.parse(readFileSync(manifestPath(), 'utf8')) as { version: string; description: string };

export const packageRoot = (): string => dirname(manifestPath());

export const rendererFolder = (): string => join(packageRoot(), 'out', 'renderer');

export const commandLineFile = (): string => join(packageRoot(), 'out', 'main', 'cli.cjs');
