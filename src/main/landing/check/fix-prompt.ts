import { stripVTControlCharacters } from 'node:util';
import { endingOf, type Receipt } from '../../../shared/check.js';

const QUOTED_LENGTH = 12_000;

/** No run of backticks in `text` can end the block. */
function fenced(text: string) {
  const longest = Math.max(2, ...Array.from(text.matchAll(/`+/g), ([run]) => run.length));
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

/** What "Ask to fix" sends. */
export function fixPrompt(receipt: Receipt): string {
  const output = stripVTControlCharacters(receipt.output).trim().slice(-QUOTED_LENGTH);
  return [
    `The project's check ${endingOf(receipt)}. Find the cause and fix it, without weakening the check.`,
    fenced(`$ ${receipt.command}\n${output || '(no output)'}`),
  ].join('\n\n');
}
