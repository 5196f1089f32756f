import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expandHome } from '../workspace/expand-home.js';

export const dataFolder = (): string =>
  resolve(expandHome(process.env.WEFT_HOME?.trim() || '~/.weft'));

/** The chunk that holds this file lies as deep as its source. */
export const packageRoot = (): string => resolve(import.meta.dirname, '../../..');

export const manifestPath = (): string => join(packageRoot(), 'package.json');

export const readManifest = () =>
  JSON.parse(readFileSync(manifestPath(), 'utf8')) as { version: string; description: string };

export const rendererFolder = (): string => join(packageRoot(), 'out', 'renderer');

export const commandLineFile = (): string => join(packageRoot(), 'out', 'main', 'cli.cjs');
