import { Lexer, type MarkedToken } from 'marked';
import remend, { type RemendOptions } from 'remend';

const MENDING: RemendOptions = { linkMode: 'text-only', katex: false, htmlTags: false };

export const lex = (text: string): MarkedToken[] => Lexer.lex(text) as MarkedToken[];

/** Closes emphasis, code spans and links that are still being written. */
export function mendLast(blocks: MarkedToken[]): MarkedToken[] {
  const last = blocks.at(-1);
  if (!last || last.type === 'code' || last.type === 'space') return blocks;
  const mended = remend(last.raw, MENDING);
  return mended === last.raw ? blocks : [...blocks.slice(0, -1), ...lex(mended)];
}

/**
 * How many leading blocks no further text can change. That takes a blank line and then a whole
 * line of something else, since a bare "2" may yet become the next item of a list.
 */
function countFinished(blocks: MarkedToken[], source: string) {
  const lastLineEnd = source.lastIndexOf('\n');
  let finished = { count: 0, length: 0 };
  let offset = 0;
  for (const [at, block] of blocks.entries()) {
    if (offset >= lastLineEnd) break;
    if (block.type !== 'space' && source.endsWith('\n\n', offset)) {
      finished = { count: at, length: offset };
    }
    // The lexer rewrites the odd block, after which offsets no longer hold.
    if (at === blocks.length - 1 || !source.startsWith(block.raw, offset)) break;
    offset += block.raw.length;
  }
  return finished;
}

/** Lexes a growing text. Finished blocks keep their identity, and only the rest is read again. */
export class BlockStream {
  #finished: MarkedToken[] = [];
  #finishedText = '';

  read(wholeText: string): MarkedToken[] {
    const text = wholeText.replaceAll('\r\n', '\n');
    if (!text.startsWith(this.#finishedText)) {
      this.#finished = [];
      this.#finishedText = '';
    }
    const tail = text.slice(this.#finishedText.length);
    const fresh = lex(tail);
    const blocks = [...this.#finished, ...fresh];
    const { count, length } = countFinished(fresh, tail);
    this.#finished.push(...fresh.slice(0, count));
    this.#finishedText += tail.slice(0, length);
    return blocks;
  }
}
