import { expect, test } from 'vitest';
import { beforeIdFor, nextAfter } from '../../../src/renderer/wall/order.js';

test.each([
  ['a', 1, 'c'],
  ['a', 2, null],
  ['c', 0, 'a'],
  ['b', 1, 'c'],
])('to put %s at place %i, it goes before %s', (id, place, beforeId) => {
  expect(beforeIdFor(['a', 'b', 'c'], id, place)).toBe(beforeId);
});

test.each([
  [null, 'a'],
  ['a', 'b'],
  ['c', 'a'],
])('the entry after %s is %s', (id, next) => {
  const entries = [{ id: 'a' }, { id: 'b' }, { id: 'c' }];
  expect(nextAfter(entries, id)?.id).toBe(next);
});
