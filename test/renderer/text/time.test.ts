import { expect, test } from 'vitest';
import { ago, stopwatch } from '../../../src/renderer/text/time.js';

test('durations read like a stopwatch', () => {
  expect([-500, 134_000, 3_734_000].map(stopwatch)).toEqual(['0:00', '2:14', '1:02:14']);
});

test('ages take their largest unit', () => {
  expect([59e3, 240e3, 72e5, 18e7].map(ago)).toEqual(['just now', '4m ago', '2h ago', '2d ago']);
});
