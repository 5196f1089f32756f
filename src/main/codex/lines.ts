import { CodexError } from './errors.js';

/**
 * Returns a function that takes text in any pieces and passes on whole lines. Only "\n" ends a
 * line: Codex leaves U+2028 unescaped, and `node:readline` may split there.
 */
export function lineSplitter(maxLength: number, onLine: (line: string) => void) {
  let unfinished = '';

  function append(piece: string) {
    unfinished += piece;
    if (unfinished.length <= maxLength) return;
    unfinished = '';
    throw new CodexError('protocol', `Codex sent a message of over ${maxLength} characters.`);
  }

  return (chunk: string): void => {
    let start = 0;
    for (let end = chunk.indexOf('\n'); end !== -1; end = chunk.indexOf('\n', start)) {
      append(chunk.slice(start, end));
      const line = unfinished;
      unfinished = '';
      start = end + 1;
      if (line.trim() !== '') onLine(line);
    }
    append(chunk.slice(start));
  };
}
