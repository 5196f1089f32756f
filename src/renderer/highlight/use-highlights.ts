import { useEffect, useState } from 'react';
import { highlight } from './highlight.js';
import type { Language } from './languages.js';
import type { Highlight, Token } from './messages.js';

/** The tokens of each of a text's consecutive chunks, as they become ready. None is read twice. */
export function useHighlights(chunks: string[], language: Language | undefined): Token[][][] {
  const [read, setRead] = useState<(Highlight & { code: string; language: Language })[]>([]);
  const stale = read.findIndex(
    (each, at) => each.code !== chunks[at] || each.language !== language,
  );
  const count = stale === -1 ? read.length : stale;
  const code = chunks[count];
  const after = read[count - 1]?.id;

  useEffect(() => {
    if (code === undefined || language === undefined) return;
    const replaced = new AbortController();
    void highlight({ code: code.replace(/\n$/, ''), language, after }).then((next) => {
      if (replaced.signal.aborted) return;
      setRead((before) => [...before.slice(0, count), { ...next, code, language }]);
    });
    return () => replaced.abort();
  }, [after, code, count, language]);

  return read.slice(0, count).map(({ lines }) => lines);
}
