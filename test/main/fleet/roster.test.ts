import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { addFile, say } from '../../../src/main/demo/script.js';
import { testFleet } from '../../support/fleet.js';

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

test('a start loads no removed agent, and each way to one finds it', async () => {
  let { weft, id } = await removedAgent();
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
    await reach();
  }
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
