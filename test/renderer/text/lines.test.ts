import { expect, test } from 'vitest';
import { chunkLines, lastLines } from '../../../src/renderer/text/lines.js';

test('chunks hold whole lines and lose nothing', () => {
  expect(chunkLines('a\n\nc\nd\ne', 2)).toEqual(['a\n\n', 'c\nd\n', 'e']);
  expect(chunkLines('', 2)).toEqual([]);
});

test.each([
  ['a\nb\nc', 'b\nc'],
  ['a\nb', 'a\nb'],
  ['\nb', '\nb'],
  ['', ''],
])('the last two lines of %j are %j', (text, last) => {
  expect(lastLines(text, 2)).toBe(last);
});
