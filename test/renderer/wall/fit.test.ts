import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitGrid, GAP } from '../../../src/renderer/wall/fit.js';

test.each([
  [1, 1356, 948, 1, 'conversation'],
  [2, 1356, 948, 2, 'conversation'],
  [6, 1356, 948, 3, 'conversation'],
  [8, 1668, 1028, 4, 'conversation'],
  [8, 1046, 668, 4, 'conversation'],
  [16, 1356, 948, 4, 'summary'],
  [32, 1046, 668, 6, 'label'],
])('%i tiles in %i by %i take %i columns, each a %s', (count, width, height, columns, size) => {
  expect(fitGrid(count, { width, height })).toMatchObject({ columns, size });
});

test('up to 32 tiles fill the height exactly', () => {
  const areas = fc.record({
    width: fc.integer({ min: 600, max: 3800 }),
    height: fc.integer({ min: 540, max: 2100 }),
  });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 32 }), areas, (count, area) => {
      const { columns, rowHeight } = fitGrid(count, area);
      const rows = Math.ceil(count / columns);
      expect(rows * rowHeight + (rows - 1) * GAP).toBeCloseTo(area.height);
    }),
    { seed: 1 },
  );
});

test('beyond 32, tiles shrink no further', () => {
  const area = { width: 1356, height: 948 };
  expect(fitGrid(100, area)).toEqual(fitGrid(32, area));
});
