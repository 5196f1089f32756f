import type { Token } from '../highlight/messages.js';

const WORDS = /[\p{L}\p{M}\p{N}_]+|\s+|[^]/gu;

const lengthOf = (words: string[]) => words.join('').length;

/**
 * Where `text` differs from `other`: all between the words that both begin and end with. Null
 * where that says nothing, since the line has only lost words, or is new throughout.
 */
export function changedSpan(text: string, other: string): [start: number, end: number] | null {
  const words = text.match(WORDS) ?? [];
  const others = other.match(WORDS) ?? [];
  const most = Math.min(words.length, others.length);
  let [head, tail] = [0, 0];
  while (head < most && words[head] === others[head]) head++;
  while (head + tail < most && words.at(-1 - tail) === others.at(-1 - tail)) tail++;
  const start = lengthOf(words.slice(0, head));
  const end = lengthOf(words.slice(0, words.length - tail));
  const keepsAWord = /[\p{L}\p{N}]/u.test(text.slice(0, start) + text.slice(end));
  return start < end && keepsAWord ? [start, end] : null;
}

/** Like `slice` on the text that the tokens spell. */
export function sliceTokens(tokens: Token[], start: number, end = Infinity): Token[] {
  let passed = 0;
  return tokens.flatMap((token) => {
    const text = token.text.slice(Math.max(start - passed, 0), Math.max(end - passed, 0));
    passed += token.text.length;
    return text === '' ? [] : { ...token, text };
  });
}
