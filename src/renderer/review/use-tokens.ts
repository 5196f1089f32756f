import { useEffect, useState } from 'react';
import { highlight } from '../highlight/highlight.js';
import { type Language, languageOf } from '../highlight/languages.js';
import type { Highlight, Token } from '../highlight/messages.js';
import { type Block, type Line, linesOn, type Side } from './hunks.js';

/** The rest of a longer line is left out. */
export const MAX_LINE_LENGTH = 5000;

/** How far back a block looks for an open comment or string. */
const MAX_CONTEXT_BLOCKS = 20;

const started = {
  old: new WeakMap<Block, Promise<Highlight>>(),
  new: new WeakMap<Block, Promise<Highlight>>(),
};

function read(block: Block, side: Side, language: Language, depth = 0): Promise<Highlight> {
  async function start() {
    const { previous } = block;
    const before =
      previous && depth < MAX_CONTEXT_BLOCKS
        ? await read(previous, side, language, depth + 1)
        : undefined;
    const code = linesOn(side, block)
      .map(({ text }) => text.slice(0, MAX_LINE_LENGTH))
      .join('\n');
    return highlight({ code, language, after: before?.id });
  }
  const reading = started[side].get(block) ?? start();
  started[side].set(block, reading);
  return reading;
}

async function tokensOf(block: Block, language: Language) {
  const sides = (['old', 'new'] as const).map(async (side) => {
    if (side === 'old' && !block.rows.flat().some(({ sign }) => sign === '-')) return [];
    const { lines } = await read(block, side, language);
    return linesOn(side, block).map((line, at) => [line, lines[at]] as const);
  });
  return new Map((await Promise.all(sides)).flat());
}

/** The tokens of a block's lines, once the worker has read them. */
export function useTokens(block: Block, path: string): Map<Line, Token[] | undefined> | undefined {
  const [tokens, setTokens] = useState<Map<Line, Token[] | undefined>>();
  useEffect(() => {
    const language = languageOf(path);
    if (!language) return;
    const replaced = new AbortController();
    void tokensOf(block, language).then((next) => {
      if (!replaced.signal.aborted) setTokens(next);
    });
    return () => replaced.abort();
  }, [block, path]);
  return tokens;
}
