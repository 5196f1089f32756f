import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineSplitter } from '../../../src/main/codex/lines.js';

function split(chunks: string[], maxLength = Infinity) {
  const lines: string[] = [];
  const take = lineSplitter(maxLength, (line) => lines.push(line));
  for (const chunk of chunks) take(chunk);
  return lines;
}

test('only a line feed ends a line, and blank lines are skipped', () => {
  expect(split(['a\u2028b\u2029c\rd\n\n \r\ne\nunfinished'])).toEqual(['a\u2028b\u2029c\rd', 'e']);
});

test('the lines do not depend on where the pieces break', () => {
  const piece = fc.string({ unit: fc.constantFrom('a', '\n', '\u2028', '😀', ' ') });
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const whole = pieces.join('').split('\n').slice(0, -1);
      expect(split(pieces)).toEqual(whole.filter((line) => line.trim()));
    }),
  );
});

// Searching the whole line again for each piece would take hours, far past the test's time limit.
test('a 20 MB line arrives in small pieces', () => {
  const pieces = Array.from({ length: 500_000 }, () => 'x'.repeat(40));
  expect(split([...pieces, '\n']).map((line) => line.length)).toEqual([20_000_000]);
});

test('the cap is on each line, finished or not', () => {
  expect(split(['12345\n12', '345\n'], 5)).toEqual(['12345', '12345']);
  expect(() => split(['123456\n'], 5)).toThrow('over 5 characters');
  expect(() => split(['123', '456'], 5)).toThrow('over 5 characters');
});
