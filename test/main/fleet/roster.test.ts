import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { addFile, say } from '../../../src/main/demo/script.js';
import { LISTED_REMOVED_AGENTS } from '../../../src/shared/limits.js';
import { testFleet } from '../../support/fleet.js';
import { addLaterRemovals } from '../../support/later-removals.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

async function removedAgent(options = {}) {
  const weft = await testFleet(async function* () {
    yield addFile('new.txt', 'New.');
    yield say('Added.');
  }, options);
  const id = await weft.finish('Add a file');
  await weft.api.removal.remove({ id });
  return { weft, id };
}

test('nothing keeps a removed agent in memory, and it still comes back whole', async () => {
  const { weft, id } = await removedAgent({ timings: { parkMs: 200 } });
  const agent = new WeakRef(weft.fleet.agents.get(id));
  await expect.poll(() => (collectGarbage(), agent.deref() === undefined)).toBe(true);
  expect(weft.agent(id).removed).toBe(true);

  await weft.api.removal.restore({ id });
  expect(readFileSync(join(weft.agent(id).cwd, 'new.txt'), 'utf8')).toBe('New.\n');
  expect(weft.agent(id).changes.files).toBe(1);
  expect(weft.fleet.review.trackerOf(id).record.recent).toHaveLength(1);
});

test.each([false, true])(
  'a start loads no removed agent, and each way to one finds it (archived: %s)',
  async (isArchived) => {
    let { weft, id } = await removedAgent();
    await weft.fleet.close();
    if (isArchived) addLaterRemovals(weft.home, id);
    const ways = [
      async () => expect(await weft.texts(id, 'message')).toEqual(['Added.']),
      async () => expect((await weft.api.review.changes({ id })).files).toHaveLength(1),
      () => weft.api.fleet.saveDraft({ key: id, text: '' }),
      async () => {
        const [thread] = (await weft.api.history.list({})).threads;
        expect(thread.agentId).toBe(id);
        await weft.api.history.rename({ threadId: thread.id, title: 'Renamed' });
        expect(weft.agent(id).title).toBe('Renamed');
      },
      () => weft.api.history.fork({ source: { agentId: id } }),
    ];
    for (const reach of ways) {
      weft = await weft.restart();
      expect(weft.fleet.agents.all()).toEqual([]);
      if (reach === ways[0]) expect(id in weft.fleet.summary.state.agents).toBe(!isArchived);
      await reach();
    }
  },
);

test('as removals go on, the older ones leave the fleet, and one that is restored stays back', async () => {
  let { weft, id } = await removedAgent({ timings: { parkMs: 100 } });
  const fleet = () => weft.fleet.summary.state;
  for (let count = 1; count < 2 * LISTED_REMOVED_AGENTS; count++) {
    const wanted = { projectId: weft.project.id, title: 'Later', worktree: false };
    await weft.api.removal.remove({ id: (await weft.fleet.agents.add(wanted)).id });
  }
  await expect.poll(() => fleet().olderRemoved).toBe(LISTED_REMOVED_AGENTS);
  expect(Object.keys(fleet().agents)).toHaveLength(LISTED_REMOVED_AGENTS);
  expect(await weft.api.removal.older()).toContainEqual(expect.objectContaining({ id }));

  await weft.api.removal.restore({ id });
  expect(readFileSync(join(weft.agent(id).cwd, 'new.txt'), 'utf8')).toBe('New.\n');
  expect(fleet().olderRemoved).toBe(LISTED_REMOVED_AGENTS - 1);

  weft = await weft.restart();
  expect(weft.agent(id)).toMatchObject({ removed: false, changes: { files: 1 } });
  expect(fleet().olderRemoved).toBe(LISTED_REMOVED_AGENTS - 1);
  expect(await weft.api.removal.older()).not.toContainEqual(expect.objectContaining({ id }));
});

test('a removed agent whose files cannot be read loses nothing', async () => {
  const removed = await removedAgent();
  const [weft, id] = [await removed.weft.restart(), removed.id];
  const folder = join(weft.home, 'state', 'checkpoints');
  renameSync(folder, `${folder}-away`);
  writeFileSync(folder, '');
  await expect(weft.api.removal.restore({ id })).rejects.toThrow('checkpoints');
  rmSync(folder);
  renameSync(`${folder}-away`, folder);
  await weft.api.removal.restore({ id });
  expect(weft.fleet.review.trackerOf(id).record.recent).toHaveLength(1);
});
