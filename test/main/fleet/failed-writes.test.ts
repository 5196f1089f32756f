import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { say } from '../../../src/main/demo/script.js';
import { agentRecordSchema } from '../../../src/main/fleet/agent-record.js';
import { gate, stall, testFleet } from '../../support/fleet.js';

const DISK_FAULT = 'The disk is away.';

/** An agent in a turn that lasts until `end` opens. */
async function midTurn() {
  const end = gate();
  const t = await testFleet(async function* ({ signal }) {
    yield say(stall('Working', signal, end.opened));
  });
  const id = await t.start('First');
  await expect.poll(() => t.agent(id).activity).toBe('Working');
  const file = t.fleet.store.file(`agents/${id}`, agentRecordSchema);
  return { ...t, id, end, file };
}

test('a refused prompt does not stay on the disk, where another write may have put it', async () => {
  const { api, id, file } = await midTurn();
  const write = file.write.bind(file);
  vi.spyOn(file, 'write').mockImplementationOnce(async (record) => {
    await write(record);
    throw new Error(DISK_FAULT);
  });
  await expect(api.agents.send({ id, text: 'Second' })).rejects.toThrow(DISK_FAULT);
  expect((await file.read())!.outbox).toEqual([]);
});

test('a refused prompt is not sent, even if its turn was already starting', async () => {
  const { api, agent, reaches, texts, id, end, file } = await midTurn();
  const failure = gate();
  const write = file.write.bind(file);
  vi.spyOn(file, 'write')
    .mockImplementation((record) => failure.opened.then(() => write(record)))
    .mockImplementationOnce(() => failure.opened.then(() => Promise.reject(new Error(DISK_FAULT))));
  const sending = api.agents.send({ id, text: 'Second' });
  await expect.poll(() => agent(id).outbox).toHaveLength(1);
  end.open();
  await reaches(id, 'starting');
  failure.open();
  await expect(sending).rejects.toThrow(DISK_FAULT);
  await reaches(id, 'failed');
  expect(await texts(id, 'user')).toEqual(['First']);
});

test('a new agent whose prompt cannot be saved leaves no empty tile', async () => {
  const { fleet, home, start } = await testFleet();
  symlinkSync(join(home, 'nowhere'), join(home, 'state', 'agents'));
  await expect(start('First')).rejects.toThrow('could not save');
  expect(Object.values(fleet.summary.state.agents).filter(({ closed }) => !closed)).toEqual([]);
});

test('a conversation opens again after a read of its cut-off items has failed', async () => {
  const first = await testFleet();
  const id = await first.finish('First');
  const t = await first.restart();
  const file = t.fleet.store.file(`cut-off/${id}`, undefined as never);
  vi.spyOn(file, 'read').mockRejectedValueOnce(new Error(DISK_FAULT));
  await expect(t.watch(id)).rejects.toThrow(DISK_FAULT);
  expect(await t.texts(id, 'user')).toEqual(['First']);
});
