import { expect, test } from 'vitest';
import { mentionAt } from '../../../src/renderer/composer/mention.js';

test.each([
  ['See @src/lo', { sign: '@', query: 'src/lo', start: 4, end: 11 }],
  ['First\n($', { sign: '$', query: '', start: 7, end: 8 }],
  ['/re', { sign: '/', query: 're', start: 0, end: 3 }],
  ['See /etc', null],
  ['me@example.invalid', null],
  ['@done ', null],
])('at the end of %j', (text, mention) => {
  expect(mentionAt(`${text} and more`, text.length)).toEqual(mention);
});
