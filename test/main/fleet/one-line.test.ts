import { expect, test } from 'vitest';
import { activityOf, titleOf } from '../../../src/main/fleet/one-line.js';

const message = (text: string, state: 'running' | 'done') =>
  activityOf({ id: 'm', kind: 'message', state, text });

test('a title is the first line, cut between words', () => {
  expect(titleOf('\n Fix the\tlogin.\r\nIt is broken.')).toBe('Fix the login');
  expect(titleOf('word '.repeat(30))).toBe(`${'word '.repeat(12).trim()}…`);
  expect(titleOf(`x${'😀'.repeat(40)}`)).toBe(`x${'😀'.repeat(29)}…`);
});

test('a small tile shows the latest prose while it streams, and the first once it is whole', () => {
  const text = '**Done** with `a`.\n\n- One more\n\n```js\nconst open =';
  expect(message(text, 'running')).toBe('One more');
  expect(message(text, 'done')).toBe('Done with a.');
});
