import { expect, test } from 'vitest';
import { agentsIn, entriesOf } from '../../../src/renderer/inbox/entries.js';
import { bearsOn } from '../../../src/renderer/inbox/scripts.js';

const agent = (id: string, facts: object): any => ({ id, projectId: 'p', asks: [], ...facts });
const asking = (id: string, askedAt: number, ask: object, facts = {}) =>
  agent(id, { asks: [{ id, askedAt, reason: id, command: 'make', cwd: null, ...ask }], ...facts });

test('asks come first, oldest first and in groups, then the stuck, then the unread', () => {
  const entries = entriesOf(
    [
      agent('unread', { status: 'done', unread: true, since: 0 }),
      agent('read', { status: 'done', unread: false }),
      agent('stopped', { status: 'stopped' }),
      agent('failed', { status: 'failed', since: 2 }),
      agent('interrupted', { status: 'interrupted', since: 1 }),
      asking('late twin', 9, {}),
      asking('other command', 4, { command: 'make clean' }),
      asking('other folder', 5, { cwd: 'sub' }),
      asking('other project', 6, {}, { projectId: 'q' }),
      asking('other host', 7, {}),
      asking('early twin', 3, {}),
    ],
    (id) => ({ id: id === 'other host' ? 'far' : 'local' }),
  );
  expect(entries.map((entry) => agentsIn(entry).map(({ id }) => id))).toEqual([
    ['early twin', 'late twin'],
    ['other command'],
    ['other folder'],
    ['other project'],
    ['other host'],
    ['interrupted'],
    ['failed'],
    ['unread'],
  ]);
});

test.each([
  ['npm install', 'packages/a/package.json', true],
  ['npm install', '.npmrc', true],
  ['npm test', 'scripts/test.js', true],
  ['make', 'Makefile', true],
  ['node src/seed.js', 'src/seed.js', true],
  ['npm install', 'src/seed.js', false],
  ['npm install', 'README.md', false],
])('`%s` and a change to %s: marked is %s', (command, path, isMarked) => {
  expect(bearsOn(command, path)).toBe(isMarked);
});
