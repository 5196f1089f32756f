import { expect, test } from 'vitest';
import { isRun, summarize, toRows } from '../../../src/renderer/conversation/runs.js';

const item = (id, kind, more = {}) => ({ id, kind, state: 'done', text: id, ...more });
const command = (id, purpose, more = {}) => item(id, 'command', { purpose, reads: [], ...more });
const read = (...reads) => command(reads[0], 'read', { reads });
const edit = (path) => item(path, 'edit', { files: [{ path }] });
const shown = (...items) => toRows(items).map((row) => (isRun(row) ? summarize(row) : row[0].id));

test('calls fold with the thoughts between them, and not with those around them', () => {
  const [before, between, after] = ['before', 'between', 'after'].map((id) =>
    item(id, 'reasoning'),
  );
  const searches = [command('x', 'search'), command('y', 'search')];
  expect(shown(before, read('a', 'b'), between, read('b', 'c'), ...searches, after)).toEqual([
    'before',
    'Read 3 files, searched twice',
    'after',
  ]);
});

test('what is running, denied or cut off stays in sight', () => {
  const states = ['done', 'failed', 'declined', 'done', 'cut-off', 'running'];
  expect(shown(...states.map((state) => command(state, 'other', { state })))).toEqual([
    'Ran 2 commands',
    ...states.slice(2),
  ]);
});

test('edits fold from three files on', () => {
  expect(shown(edit('a'), edit('b'), read('c'), edit('d'), edit('e'), edit('f'))).toEqual([
    'a',
    'b',
    'c',
    'Edited 3 files',
  ]);
});
