import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { InvalidArgumentError } from 'commander';

export function parseFolder(typed: string): string {
  const path = resolve(typed);
  if (!existsSync(path)) throw new InvalidArgumentError(`There is no folder at ${path}.`);
  if (statSync(path).isDirectory()) return path;
  throw new InvalidArgumentError(`${path} is a file. Name the folder that holds it.`);
}

export function parsePort(typed: string): number {
  if (/^\d+$/.test(typed) && Number(typed) <= 65_535) return Number(typed);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}
