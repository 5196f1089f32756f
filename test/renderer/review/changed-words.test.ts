import { expect, test } from 'vitest';
import { changedSpan, sliceTokens } from '../../../src/renderer/review/changed-words.js';
import { parseHunks } from '../../../src/renderer/review/hunks.js';

test.each([
  ['a whole word', 'let total = 1;', 'let totals = 1;', 'total'],
  ['all from the first change to the last', 'call(a, b, c);', 'call(x, b, y);', 'a, b, c'],
  ['a repeated word once', 'go go go', 'go go', ' go'],
  ['a whole character', 'say 😀 now', 'say 😁 now', '😀'],
  ['a change of indent', '    return;', '  return;', '    '],
  ['nothing where words were only lost', 'call(a);', 'call(a, b);', null],
  ['nothing where no word is shared', '  one();', '  two();', null],
])('marks %s', (_name, text, other, marked) => {
  const span = changedSpan(text, other);
  expect(span && text.slice(...span)).toBe(marked);
});

test('lines are compared only where as many come as go', () => {
  const [{ rows }] = parseHunks('@@ -1,4 +1,5 @@\n-a\n-b\n+A\n+B\n same\n-c\n+C\n+D', false);
  expect(
    rows
      .flat()
      .map(({ counterpart = '.' }) => counterpart)
      .join(''),
  ).toBe('ABab....');
});

test('a token that is cut keeps its colour', () => {
  const tokens = [
    { text: 'ab', color: 'red' },
    { text: 'cde', color: 'blue' },
  ];
  expect(sliceTokens(tokens, 0, 1)).toEqual([{ text: 'a', color: 'red' }]);
  expect(sliceTokens(tokens, 3)).toEqual([{ text: 'de', color: 'blue' }]);
});
