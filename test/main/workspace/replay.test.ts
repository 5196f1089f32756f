import { expect, test } from 'vitest';
import { applyEdit, leadsTo } from '../../../src/main/workspace/checkpoints/replay.js';

const edit = (change, diff: string) => (content) => applyEdit(content, { change, diff } as any);
const lines = (text: string | null) => text?.split('') ?? null;

const edits = [
  edit('add', '+a\n+b\n+c'),
  edit('update', '@@ -2,2 +2,2 @@\n b\n-c\n+C\n\\ No newline at end of file'),
  edit('update', '@@ -0,0 +1 @@\n+0\n@@ -3,0 +5 @@\n+9'),
  edit('delete', '-0\n-a\n-b\n-C\n-9'),
];

test.each([
  [null, 'abc'],
  ['abc', 'abC'],
  ['xbcy', 'xbCy'],
  [null, '0abC9'],
  ['abC', null],
])('%j to %j is the work of the patches', (from, to) => {
  expect(leadsTo(lines(from), lines(to), edits)).toBe(true);
});

test.each([
  [null, 'abcx'],
  ['abc', 'baC'],
  ['abc', 'abCC'],
  ['xbcy', 'xbC'],
  ['xbcy', null],
])('%j to %j needed another hand', (from, to) => {
  expect(leadsTo(lines(from), lines(to), from ? edits.slice(1) : edits)).toBe(false);
});
