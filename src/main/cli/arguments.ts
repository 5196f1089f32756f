import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { MAX_ATTEMPTS } from '../../shared/limits.js';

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

export function parseCount(typed: string): number {
  if (/^[1-9]\d{0,8}$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError('Give a whole number, from 1 up.');
}

export function parseAttempts(typed: string): number {
  if (/^[1-9]\d*$/.test(typed) && Number(typed) <= MAX_ATTEMPTS) return Number(typed);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_ATTEMPTS}.`);
}

export const ID_HELP = "the agent's id, or the start of it";

export const PROMPT_HELP = 'what the agent should do, or - to read it from stdin';

export const examples = (...lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  $ ${line}`).join('\n')}`;

export interface JsonOption {
  json?: boolean;
}

export const JSON_ROW_HELP = 'print {id, title, status, cwd, branch}';
