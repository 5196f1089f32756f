import * as fc from 'fast-check';
import { expect, test } from 'vitest';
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

const drawn = (blocks) => JSON.stringify(blocks.filter((block) => block.type !== 'space'));

test('streamed markdown equals the same text read at once, after every delta', () => {
  fc.assert(
    fc.property(documents, fc.integer({ min: 1, max: 9 }), (text, step) => {
      const stream = new BlockStream();
      for (let end = step; end < text.length + step; end += step) {
        const soFar = text.slice(0, end);
        expect(drawn(stream.read(soFar))).toBe(drawn(lex(soFar)));
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('finished blocks are not lexed again', () => {
  const stream = new BlockStream();
  const text = '# Title\n\nOne.\n\n- a\n- b\n\n```\ncode\n```\n\nTwo.\n\nThr';
  const before = stream.read(text);
  const after = stream.read(`${text}ee.`);
  const kept = after.filter((block) => block.type !== 'space' && before.includes(block));
  expect(kept.map((block) => block.type)).toEqual(['heading', 'paragraph', 'list', 'code']);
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
