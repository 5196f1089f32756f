import { stripVTControlCharacters } from 'node:util';
import { endingOf, type Receipt } from '../../../shared/check.js';
import { fenced } from '../fenced.js';

const QUOTED_LENGTH = 12_000;

/** What "Ask to fix" sends. */
export function fixPrompt(receipt: Receipt): string {
  const output = stripVTControlCharacters(receipt.output).trim().slice(-QUOTED_LENGTH);
  return [
    `The project's check ${endingOf(receipt)}. Find the cause and fix it, without weakening the check.`,
    fenced(`$ ${receipt.command}\n${output || '(no output)'}`),
  ].join('\n\n');
}
