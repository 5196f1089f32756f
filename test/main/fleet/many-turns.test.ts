import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addFile, type Script, say } from '../../../src/main/demo/script.js';
import { Store } from '../../../src/main/store/store.js';
import {
  ARCHIVED_AT_ONCE,
  TurnArchive,
} from '../../../src/main/workspace/checkpoints/turn-archive.js';
import { testFleet } from '../../support/fleet.js';
import { scratchFolder } from '../../support/scripted-codex.js';

const TURNS = ARCHIVED_AT_ONCE + 2;

const addsFile: Script = async function* ({ prompt }) {
  yield addFile(`${prompt}.turn`, prompt);
  yield say('Done');
};

const upTo = (count: number) => Array.from({ length: count }, (_, at) => `${at + 1}`);

const turnsWrittenIn = (folder: string) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.turn'))
    .map((name) => readFileSync(join(folder, name), 'utf8').trim())
    .toSorted((a, b) => Number(a) - Number(b));

test.each([
  ['a worktree', true],
  ['the main checkout', false],
])(
  'in %s, turns that have left memory can be shown, rewound and brought back',
  async (_, worktree) => {
    const first = await testFleet(addsFile);
    const id = await first.finish('1', { worktree });
    for (const prompt of upTo(TURNS).slice(1)) await first.say(id, prompt);
    const { api, fleet, agent } = await first.restart();
    const titles = async () => (await api.review.changes({ id })).turns.map(({ title }) => title);

    expect(await titles()).toEqual(upTo(TURNS));
    expect(fleet.review.trackerOf(id).record.recent).toHaveLength(2);
    expect(agent(id).changes).toMatchObject({ files: TURNS });
    expect(await api.review.patch({ id, turn: 2 })).toMatch(/^diff --git a\/2.turn[^]*\+2\n$/);

    await api.review.rewind({ id, turn: 3 });
    expect(turnsWrittenIn(agent(id).cwd)).toEqual(upTo(2));
    expect(await titles()).toEqual(upTo(2));
    expect(agent(id).changes).toMatchObject({ files: 2 });

    await api.review.undoRewind({ id });
    expect(turnsWrittenIn(agent(id).cwd)).toEqual(upTo(TURNS));
    expect(await titles()).toEqual(upTo(TURNS));
  },
);

test('a record that was not saved after a rewind still finds all of its turns', async () => {
  const home = scratchFolder();
  const archive = new TurnArchive(new Store(home, () => {}), 'one');
  const files = { exact: 'a', tree: 'a' };
  const turn = { title: '', before: files, after: files, hasEnded: true, touched: [] };
  const turns = upTo(3 * ARCHIVED_AT_ONCE + 1).map((id) => ({ id, ...turn }));

  const saved = await archive.write(turns);
  const rewound = await archive.write(turns.slice(0, TURNS));

  expect(await archive.read(saved)).toEqual(turns);
  expect(await archive.read(rewound)).toEqual(turns.slice(0, TURNS));
});
