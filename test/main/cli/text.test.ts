import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { exact, inertJson, oneLine, plain } from '../../../src/main/cli/terminal/text.js';

const tricky = fc.constantFrom('\u001b', '\u009b', '\u007f', '\r', '\n', '\b', '\u202e', '[', '😀');
const texts = fc.string({ unit: fc.oneof(tricky, fc.string({ unit: 'binary', maxLength: 1 })) });

test('no text reaches a terminal with a character that it would act on', () => {
  fc.assert(
    fc.property(texts, (text) => {
      for (const show of [plain, exact, oneLine, inertJson]) {
        expect(show(text)).not.toMatch(/(?![\n\t])[\p{Cc}\u202e]/u);
      }
      expect(oneLine(text)).not.toContain('\n');
      expect(JSON.parse(inertJson(text))).toBe(text);
    }),
  );
});

test('prose keeps its joiners, and a command to approve shows them', () => {
  expect(plain('👩\u200d💻 می\u200cخواهم\r\n\tx')).toBe('👩\u200d💻 می\u200cخواهم\n\tx');
  expect(exact('rm\u00a0a\u200db\r\n')).toBe('rm<U+00A0>a<U+200D>b<U+000D>\n');
});
