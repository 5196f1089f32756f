import { expect, test } from 'vitest';
import {
  desktopArguments,
  destinationIn,
  pageQuery,
} from '../../../src/main/client/destination.js';

test.each(['/a b/é', '/x=1&host=demo#y', '/100%/+', 'C:\\A B & é', '/ --demo'])(
  'the folder %s reaches the page unchanged',
  (folder) => {
    const args = ['--no-sandbox', '/app', ...desktopArguments({ host: 'local', folder })];
    const { searchParams } = new URL(`weft://app/${pageQuery(destinationIn(args))}`);
    expect([...searchParams]).toEqual([['open', folder]]);
  },
);

test('only the demo is named in the address', () => {
  expect(pageQuery(destinationIn(desktopArguments({ host: 'demo' })))).toBe('?host=demo');
  expect(pageQuery(destinationIn([]))).toBe('');
});
