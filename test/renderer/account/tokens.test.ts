import { expect, test } from 'vitest';
import { usageFacts } from '../../../src/renderer/account/tokens.js';

test.each([7, 999, 1000, 1234, 9960, 12_345, 999_499, 999_500, 1_260_000, 345_678_901])(
  '%i tokens are shortened as Intl would',
  (tokens) => {
    const short = tokens.toLocaleString('en', { notation: 'compact' });
    expect(usageFacts({ contextPercent: null, tokens })).toEqual([`${short} tokens`]);
  },
);
