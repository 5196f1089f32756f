import { expect, test } from 'vitest';
import { styledRuns } from '../../../src/renderer/conversation/ansi.js';

const plain = (output) =>
  styledRuns(output)
    .map((run) => run.text)
    .join('');

test('colours take the theme’s hues', () => {
  expect(styledRuns('\x1b[1;92mok\x1b[0m <b>')).toEqual([
    { text: 'ok', className: 'text-ok font-bold' },
    { text: ' <b>', className: '' },
  ]);
});

test('a redrawn line shows its last state', () => {
  expect(plain('10%\r\x1b[2K100%\r\ndone\r\n')).toBe('100%\ndone\n');
});

test('terminal hyperlinks leave only their text', () => {
  expect(plain('\x1b]8;;file:///a\x07a.ts\x1b]8;;\x1b\\')).toBe('a.ts');
});
