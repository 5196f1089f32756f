import type { MarkedToken, Token } from 'marked';
import type { Item, Turn } from '../../shared/timeline.js';
import { lex } from '../markdown/blocks.js';
import { decodeEntities } from '../markdown/tokens.js';
import { patternOf } from '../text/pattern.js';
import { styledRuns } from './ansi.js';

export interface Match {
  turnId: string;
  itemId: string;
  /** Which of the item's matches this is, from 0. */
  nth: number;
}

function shownText(tokens: Token[]): string {
  return (tokens as MarkedToken[])
    .map((token) => {
      if (token.type === 'list')
        return token.items.map((item) => `${shownText(item.tokens)}\n`).join('');
      if (token.type === 'table') {
        return [token.header, ...token.rows]
          .flat()
          .map((cell) => `${shownText(cell.tokens)}\n`)
          .join('');
      }
      if ('tokens' in token && token.tokens) return shownText(token.tokens);
      if (token.type === 'text') return decodeEntities(token.text);
      return 'text' in token ? token.text : '\n';
    })
    .join('');
}

function prose(markdown: string) {
  try {
    return shownText(lex(markdown));
  } catch {
    // Markdown that is nested too deeply to read is shown as it is, too.
    return markdown;
  }
}

/** What an unfolded item shows in its `data-searched` elements, in order. */
function partsOf(item: Item): string[] {
  switch (item.kind) {
    case 'user':
      return [item.text];
    case 'message':
    case 'proposal':
    case 'reasoning':
      return [prose(item.text)];
    case 'command':
      return [
        item.command,
        styledRuns(item.text)
          .map(({ text }) => text)
          .join(''),
      ];
    case 'edit':
      return item.files.flatMap(({ path, diff }) => [path, diff]);
    case 'plan':
      return [item.text, ...item.steps.map(({ text }) => prose(text))];
    case 'review':
      return [
        prose(item.text),
        ...item.findings.flatMap(({ title, path, line, body }) => [
          title,
          `${path}:${line}`,
          prose(body),
        ]),
      ];
    case 'tool':
      if (item.purpose === 'web') return [item.label, ...item.links.map(({ title }) => title)];
      return [item.label, item.purpose === 'call' ? item.input : '', item.text];
    case 'sub-agent':
    case 'other':
      return [item.label, item.text];
  }
}

function remembered<Key extends object, Value>(compute: (key: Key) => Value) {
  const known = new WeakMap<Key, Value>();
  return (key: Key): Value => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

const textOf = remembered((item: Item) => partsOf(item).join('\n'));

/** A search that can be run again as the thread grows, and reads only the items that changed. */
export function searchFor(query: string): (turns: Turn[]) => Match[] {
  if (query === '') return () => [];
  const pattern = patternOf(query);
  const countIn = remembered((item: Item) => textOf(item).match(pattern)?.length ?? 0);
  const matchesIn = remembered(({ id: turnId, items }: Turn) =>
    items.flatMap((item) =>
      Array.from({ length: countIn(item) }, (_, nth) => ({ turnId, itemId: item.id, nth })),
    ),
  );
  return (turns) => turns.flatMap(matchesIn);
}
