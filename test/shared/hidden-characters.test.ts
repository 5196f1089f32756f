import { expect, test } from 'vitest';
import { revealHidden } from '../../src/shared/hidden-characters.js';

test.each(['202E', '2066', '001B', '000D', '0008', '200B', '00A0', '2028', '3164', 'E0041'])(
  'U+%s is named',
  (code) => {
    expect(revealHidden(`a${String.fromCodePoint(parseInt(code, 16))}b`)).toEqual([
      { text: 'a', isRevealed: false },
      { text: `U+${code}`, isRevealed: true },
      { text: 'b', isRevealed: false },
    ]);
  },
);

test('visible text, spaces, tabs and line ends are left alone', () => {
  const text = 'echo "héllo 世界 🙂"\n\tls';
  expect(revealHidden(text)).toEqual([{ text, isRevealed: false }]);
});
