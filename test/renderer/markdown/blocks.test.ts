import * as fc from 'fast-check';
import { Lexer } from 'marked';
import { expect, test, vi } from 'vitest';
import { BlockStream, lex, mendLast } from '../../../src/renderer/markdown/blocks.js';

const LINES = [
  ['', '', '', '  ', 'plain words', 'some **bold** and `code`', '[a link](https://example.com)'],
  ['# Heading', '---', '===', '- item', '  - nested', '- [x] done', '1. first', '22. later'],
  ['  continued', '    indented', '\ttabbed', '> quoted', '>', '```', '```ts', '~~~', '  ```'],
  ['| a | b |', '| - | - |', '<div>', '</div>', '<!-- note', '-->', '<pre>', '</pre>'],
].flat();

const documents = fc
  .tuple(fc.array(fc.constantFrom(...LINES), { maxLength: 24, size: 'max' }), fc.boolean())
  .map(([lines, isCrLf]) => lines.join(isCrLf ? '\r\n' : '\n'));

const OPENINGS = { 'code block': '```ts\n', table: '| x | y |\n| :- | -: |\n' };

const drawn = (blocks) => JSON.stringify(blocks.filter((block) => block.type !== 'space'));

test('streamed markdown equals the same text read at once, after every delta', () => {
  fc.assert(
    fc.property(documents, fc.integer({ min: 1, max: 9 }), (text, step) => {
      const stream = new BlockStream(0);
      for (let end = step; end < text.length + step; end += step) {
        const soFar = text.slice(0, end);
        expect(drawn(stream.read(soFar))).toBe(drawn(lex(soFar)));
      }
      expect(drawn(stream.finish(text))).toBe(drawn(lex(text)));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['list', ['- a', '- **b**', '- [ ] c', '  more', '  - in', '', '* d', '-', '- - -', ' - e']],
  ['numbered list', ['1. a', '2. b', '10. c', '   - in', '', '3) d', 'lazy', '    code']],
  ['table', ['| a | **b** |', '| - | - |', 'c', '', '  ', '| d |', '---', '- e', '    f', '```']],
  ['code block', ['a', 'b', '', '', '  c', '``', '~~~', '```', '````']],
])('a long %s equals the same text read at once, after every delta', (kind, lines) => {
  const line = fc.oneof(fc.constant(lines[0]), fc.constantFrom(...lines));
  const opening = fc.constantFrom('', 'Words:\n');
  fc.assert(
    fc.property(opening, fc.array(line, { maxLength: 20, size: 'max' }), (before, body) => {
      const text = before + (OPENINGS[kind] ?? '') + body.join('\n');
      const stream = new BlockStream(0);
      for (let end = 1; end <= text.length; end++) {
        expect(drawn(stream.read(text.slice(0, end)))).toBe(drawn(lex(text.slice(0, end))));
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([
  ['a list', 'Steps:\n', '- one **more** item\n'],
  ['a loose list', '', '1. one more item\n\n'],
  ['a table', `Like so:\n${OPENINGS.table}`, '| one | **more** |\n'],
  ['a code block', 'Like so:\n```ts\n', 'const one = more();\n'],
])('only the end of %s is lexed for a delta', (_name, opening, line) => {
  const stream = new BlockStream();
  const text = opening + line.repeat(200);
  for (let end = 0; end < text.length; end += 7) stream.read(text.slice(0, end));
  const lexing = vi.spyOn(Lexer.prototype, 'lex');
  const block = stream.read(text + line.slice(0, 10), mendLast).at(-1);
  expect(Math.max(...lexing.mock.calls.map(([source]) => source.length))).toBeLessThan(500);
  expect(block.items ?? block.rows ?? block.text.split('\n')).toHaveLength(201);
  lexing.mockRestore();
});

test('finished blocks are not lexed again', () => {
  const stream = new BlockStream();
  const text = '# Title\n\nOne.\n\n- a\n- b\n\n```\ncode\n```\n\nTwo.\n\nThr';
  const before = stream.read(text);
  const after = stream.read(`${text}ee.`);
  const kept = after.filter((block) => block.type !== 'space' && before.includes(block));
  expect(kept.map((block) => block.type)).toEqual(['heading', 'paragraph', 'list', 'code']);
});

test('the end of a reply keeps its finished blocks, unless a link is defined late', () => {
  const stream = new BlockStream();
  const text = 'See [this].\n\nTwo.\n\nThree.';
  const [first] = stream.read(text, mendLast);
  expect(stream.finish(text)[0]).toBe(first);
  const [linked] = stream.finish(`${text}\n\n[this]: https://example.com`);
  expect(linked).toMatchObject({ tokens: [{}, { type: 'link' }, {}] });
});

test('a replaced text is read afresh', () => {
  const stream = new BlockStream();
  stream.read('One.\n\nTwo.\n\nThree.');
  expect(drawn(stream.read('Other.'))).toBe(drawn(lex('Other.')));
});

test('half-written emphasis is closed, except in a fence', () => {
  expect(mendLast(lex('so **bo'))).toMatchObject([{ tokens: [{}, { type: 'strong' }] }]);
  expect(mendLast(lex('```\na **b')).at(-1)).toMatchObject({ type: 'code', text: 'a **b' });
});

test('a paragraph too long to search for emphasis stays as it was written', () => {
  const symbols = `**These:** ${'_start '.repeat(1500)}*end`;
  const [long, , short] = mendLast(lex(`${symbols}\n\n**Short**`));
  expect(long).toMatchObject({ tokens: [{ type: 'text', text: symbols }] });
  expect(short).toMatchObject({ tokens: [{ type: 'strong' }] });
  expect(mendLast(lex(symbols))[0]).toMatchObject({ text: symbols });
});
