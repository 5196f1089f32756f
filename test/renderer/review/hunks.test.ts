import { expect, test } from 'vitest';
import { commentOn } from '../../../src/renderer/review/anchors.js';
import { parseHunks } from '../../../src/renderer/review/hunks.js';
import { rowsOf } from '../../../src/renderer/review/rows.js';

const HUNKS = [
  '@@ -1,3 +1,4 @@\n same\n--- was a comment\n+++ is one\r\n+@@ extra\n end',
  '@@ -40 +41 @@ function f() {\n-last\n\\ No newline at end of file\n+last\n',
].join('\n');

const numbersOf = (isSplit: boolean) =>
  parseHunks(HUNKS, isSplit)
    .flatMap(({ rows }) => rows)
    .map((lines) => lines.map((line) => `${line.old ?? ''}:${line.new ?? ''}`).join(' '));

test('numbers both sides, and sets additions beside removals in a split view', () => {
  expect(numbersOf(false)).toEqual(['1:1', '2:', ':2', ':3', '3:4', '40:', ':41']);
  expect(numbersOf(true)).toEqual(['1:1', '2: :2', ':3', '3:4', '40: :41']);
});

test('says what a line’s text does not show', () => {
  const [first, second] = parseHunks(HUNKS, false);
  expect(first.rows[2]).toMatchObject([{ text: '++ is one', remark: 'CRLF' }]);
  expect(second).toMatchObject({ heading: 'function f() {' });
  expect(second.rows[0]).toMatchObject([{ remark: 'no line break at the end' }]);
});

test('a comment whose line changed, or whose file left the diff, still has a row', () => {
  const blocks = parseHunks(HUNKS, false);
  const [line] = blocks[0].rows[3];
  const placed = commentOn('a.sql', line);
  const outdated = commentOn('a.sql', { ...line, text: 'read otherwise' });
  const stray = commentOn('gone.sql', line);
  const file: any = { path: 'a.sql', plain: null };
  const rows = rowsOf([file], [placed, outdated, stray], {
    isFolded: () => false,
    blocksOf: () => blocks,
  });
  expect(rows.map((row) => (row.kind === 'comment' ? row.comment : row.kind))).toEqual([
    stray,
    'header',
    outdated,
    'block',
    'block',
  ]);
});
