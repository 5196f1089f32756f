import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Store } from '../../../src/main/store/store.js';
import { Checkouts } from '../../../src/main/workspace/checkpoints/checkouts.js';
import { Steps } from '../../../src/main/workspace/checkpoints/steps.js';
import { Tracker } from '../../../src/main/workspace/checkpoints/tracker.js';
import { makeRepository, writeFiles } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

test('in a shared checkout, a patch stays the agent’s when a checkpoint catches it half done', async () => {
  const home = scratchFolder();
  const root = makeRepository(join(home, 'project'), { 'old.txt': 'a\n' });
  const steps = new Steps();
  const tracker = new Tracker({
    agentId: 'one',
    place: () => ({ root, cwd: root, start: null }),
    store: new Store(home, () => {}),
    checkouts: new Checkouts(home, Promise.resolve(process.env)),
    steps: () => steps,
    onChange() {},
    onTree() {},
  });
  await tracker.beginTurn('turn');
  const move = {
    path: 'old.txt',
    change: 'update',
    movedTo: 'new.txt',
    diff: '@@ -1 +1 @@\n-a\n+b',
  };
  steps.note('one', { id: 'edit', kind: 'edit', state: 'running', files: [move] } as any, String);

  writeFiles(root, { 'new.txt': '' });
  await tracker.refresh();
  writeFiles(root, { 'new.txt': 'b\n', 'mine.txt': 'The user’s.\n' });
  rmSync(join(root, 'old.txt'));
  await tracker.endTurn();

  const { touched } = tracker.record.recent[0];
  expect(Object.fromEntries(touched.map(({ path, evidence }) => [path, evidence]))).toEqual({
    'old.txt': 'content',
    'new.txt': 'content',
    'mine.txt': 'none',
  });
});
