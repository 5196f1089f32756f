import { Lexer, type MarkedToken, type Token } from 'marked';
import remend, { type RemendOptions } from 'remend';
import { type SettledStart, settledStartOf } from './growing-block.js';

/** A block is lexed from its settled start once this much of it is read again and again. */
const SETTLE_LENGTH = 400;

const MENDING: RemendOptions = { linkMode: 'text-only', katex: false, htmlTags: false };

/** Emphasis that never closes takes quadratic time, and one reply could freeze the whole wall. */
const MAX_INLINE_LENGTH = 10_000;

class BoundedLexer extends Lexer {
  override inlineTokens(text: string, tokens: Token[] = []): Token[] {
    if (text.length <= MAX_INLINE_LENGTH) return super.inlineTokens(text, tokens);
    tokens.push({ type: 'text', raw: text, text });
    return tokens;
  }
}

export const lex = (text: string): MarkedToken[] => new BoundedLexer().lex(text) as MarkedToken[];

/** Many times faster than the method of that name, on a long prefix. */
// oxlint-disable-next-line unicorn/prefer-string-starts-ends-with, typescript/prefer-string-starts-ends-with
const startsWith = (text: string, prefix: string) => text.slice(0, prefix.length) === prefix;

/** Closes emphasis, code spans and links that are still being written. */
export function mendLast(blocks: MarkedToken[]): MarkedToken[] {
  const last = blocks.at(-1);
  if (!last || last.type === 'code' || last.type === 'space') return blocks;
  if (last.raw.length > MAX_INLINE_LENGTH) return blocks;
  const mended = remend(last.raw, MENDING);
  return mended === last.raw ? blocks : [...blocks.slice(0, -1), ...lex(mended)];
}

/** Until it has a row, a table may yet turn out to be more of the paragraph. */
const endsProse = (block: MarkedToken) =>
  block.type === 'table' ? block.rows.length > 0 : ['list', 'code'].includes(block.type);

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
    // A list, table or fence often follows its paragraph with no blank line.
    const followsProse = blocks[at - 1]?.type === 'paragraph' && endsProse(block);
    if (block.type !== 'space' && (followsProse || source.endsWith('\n\n', offset))) {
      finished = { count: at, length: offset };
    }
    // The lexer rewrites the odd block, after which offsets no longer hold.
    if (at === blocks.length - 1 || !source.startsWith(block.raw, offset)) break;
    offset += block.raw.length;
  }
  return finished;
}

/** Lexes a growing text. What is finished keeps its identity, and only the rest is read again. */
export class BlockStream {
  readonly #settleLength: number;
  #finished: MarkedToken[] = [];
  #finishedText = '';
  /** Of the first block after the finished ones. */
  #start: SettledStart | undefined;
  #triedToSettleAt = 0;

  constructor(settleLength = SETTLE_LENGTH) {
    this.#settleLength = settleLength;
  }

  /** `finish` is given only the blocks that were read again. */
  read(wholeText: string, finish = (blocks: MarkedToken[]) => blocks): MarkedToken[] {
    const text = wholeText.replaceAll('\r\n', '\n');
    if (!startsWith(text, this.#finishedText)) {
      this.#finished = [];
      this.#finishedText = '';
    }
    const tail = text.slice(this.#finishedText.length);
    if (this.#start && !startsWith(tail, this.#start.raw)) this.#start = undefined;
    const fresh = this.#lex(tail, finish);
    const blocks = [...this.#finished, ...fresh];
    const { count, length } = countFinished(fresh, tail);
    if (count > 0) {
      this.#finished.push(...fresh.slice(0, count));
      this.#finishedText += tail.slice(0, length);
      this.#start = undefined;
    } else {
      this.#settle(tail);
    }
    return blocks;
  }

  /** Reads the whole, which resolves links defined after their use. Other blocks stay the same. */
  finish(text: string): MarkedToken[] {
    const blocks = lex(text);
    if (text.includes(']:')) return blocks;
    const known = new Map(this.#finished.map((block) => [block.type + block.raw, block]));
    return blocks.map((block) => known.get(block.type + block.raw) ?? block);
  }

  #lex(tail: string, finish = (blocks: MarkedToken[]) => blocks): MarkedToken[] {
    if (this.#start) {
      const { raw, standIn } = this.#start;
      const [rest, ...others] = finish(lex(standIn + tail.slice(raw.length)));
      const joined = rest && this.#start.join(rest);
      if (joined) return [joined, ...others];
      this.#start = undefined;
    }
    return finish(lex(tail));
  }

  #settle(tail: string) {
    const end = tail.lastIndexOf('\n') + 1;
    const unsettled = end - (this.#start?.raw.length ?? 0);
    if (unsettled <= this.#settleLength || end === this.#triedToSettleAt) return;
    this.#triedToSettleAt = end;
    this.#start = settledStartOf(this.#lex(tail.slice(0, end))[0]) ?? this.#start;
  }
}
