import { expect, test } from 'vitest';
import { pathWithin, toItem } from '../../../src/main/codex/items.js';

const translate = (item: object, implied: 'running' | 'done' = 'done') =>
  toItem({ id: 'item', ...item } as any, '/work', implied);

const command = { type: 'commandExecution', command: 'ls', commandActions: [] };

test('an unknown type of item becomes a plain row', () => {
  expect(translate({ type: 'quantumLeap', payload: {} })).toEqual({
    id: 'item',
    kind: 'other',
    label: 'Quantum leap',
    state: 'done',
    text: '',
  });
});

test.each([
  ['failed', 'done', 'failed'],
  ['declined', 'done', 'declined'],
  ['inProgress', 'done', 'running'],
  ['paused', 'running', 'running'],
  ['paused', 'done', 'done'],
] as const)('the status %s, where %s is implied, gives %s', (status, implied, state) => {
  expect(translate({ ...command, status }, implied).state).toBe(state);
});

test('an unknown kind of input is named in the prompt', () => {
  const content = [{ type: 'text', text: 'Look' }, { type: 'hologram' }];
  expect(translate({ type: 'userMessage', content }).text).toBe('Look\n[hologram]');
});

test('added, deleted and moved files all become diffs', () => {
  const changes = [
    { path: '/work/new', kind: { type: 'add' }, diff: '-one\ntwo\n' },
    { path: '/work/empty', kind: { type: 'add' }, diff: '' },
    { path: '/work/old', kind: { type: 'delete' }, diff: 'gone\n' },
    { path: '/work/a', kind: { type: 'update', move_path: '/work/b' }, diff: '@@\n-x\n+y\n' },
  ];
  expect(translate({ type: 'fileChange', changes })).toMatchObject({
    files: [
      { path: 'new', diff: '+-one\n+two', added: 2, removed: 0 },
      { path: 'empty', diff: '', added: 0, removed: 0 },
      { path: 'old', diff: '-gone', added: 0, removed: 1 },
      { path: 'a', movedTo: 'b', added: 1, removed: 1 },
    ],
  });
});

test.each([
  ['/work/..hidden', '..hidden'],
  ['/workshop/a', '/workshop/a'],
  ['/work/../etc', '/work/../etc'],
])('the path %s shows as %s', (path, shown) => {
  expect(pathWithin('/work', path)).toBe(shown);
});

test('a review in a form that Weft does not know keeps all of its text', () => {
  const review = 'One fault.\n\nReview comment:\n\n- Bad — /work/a.ts:1-2\n  Why.\nAnd more.';
  expect(translate({ type: 'exitedReviewMode', review })).toMatchObject({
    text: review,
    findings: [],
  });
});

test.each([
  [
    { type: 'hookPrompt', fragments: [{ text: 'Lint first' }] },
    'Message from a hook',
    'Lint first',
  ],
  [{ type: 'functionCallOutput', name: 'ping', output: 'pong' }, 'Result of ping', 'pong'],
  [{ type: 'sleep', durationMs: 1500 }, 'Pause of 2 s', ''],
  [
    { type: 'dynamicToolCall', tool: 'draw', contentItems: [{ type: 'inputImage' }] },
    'draw',
    '[inputImage]',
  ],
])('%j is a row with a label', (item, label, text) => {
  expect(translate(item)).toMatchObject({ label, text });
});
