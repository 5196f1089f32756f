import { createCssVariablesTheme, createHighlighterCoreSync, type GrammarState } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import { GRAMMARS } from './grammars.js';
import type { HighlightRequest, Token } from './messages.js';

/** Longer lines are minified code or data, and stay plain. */
const MAX_LINE_LENGTH = 1000;
const KEPT_STATES = 1000;
const PLAIN = 'var(--code-foreground)';

const theme = createCssVariablesTheme({ variablePrefix: '--code-' });
// The page's content security policy rules out shiki's WebAssembly engine.
const engine = createJavaScriptRegexEngine({ forgiving: true });
const shiki = createHighlighterCoreSync({ engine, themes: [theme], langs: [] });
const loads = new Map<string, Promise<void>>();
const states = new Map<number, GrammarState | undefined>();

export async function tokenize({
  id,
  code,
  language,
  after,
}: HighlightRequest): Promise<Token[][]> {
  if (!loads.has(language)) loads.set(language, shiki.loadLanguage(GRAMMARS[language]));
  await loads.get(language);
  const { tokens, grammarState } = shiki.codeToTokens(code, {
    lang: language,
    theme,
    grammarState: after === undefined ? undefined : states.get(after),
    tokenizeMaxLineLength: MAX_LINE_LENGTH,
    // The first line also pays for compiling the grammar, and no page waits for it.
    tokenizeTimeLimit: 5000,
  });
  states.set(id, grammarState).delete(id - KEPT_STATES);
  return tokens.map((line) =>
    line.map(({ content: text, color }) => (color === PLAIN ? { text } : { text, color })),
  );
}
