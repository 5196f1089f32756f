import { expect, test } from 'vitest';
import { run, say } from '../../../src/main/demo/script.js';
import { gate, stall, testFleet } from '../../support/fleet.js';
import { childRunning } from '../../support/processes.js';

const queued = (t, id) => t.agent(id).outbox.map(({ text }) => text);
const promptId = (t, id, text) => t.agent(id).outbox.find((prompt) => prompt.text === text).id;
const isUnderWay = (t, id) => expect.poll(() => t.agent(id).activity).toBe('Busy');
const turns = async (t, id) =>
  (await t.watch(id)).current.turns.map(({ items }) =>
    items.filter(({ kind }) => kind === 'user').map(({ text }) => text),
  );

/** A steer has Codex ask the model anew, so every reply stalls until `until` resolves. */
const busyUntil = (until: Promise<void>) =>
  async function* ({ signal }) {
    yield say(stall('Busy', signal, until));
  };

test('a queue that was edited and reordered outlives a restart', async () => {
  const { open, opened } = gate();
  const first = await testFleet(busyUntil(opened));
  const id = await first.start('Go');
  await isUnderWay(first, id);
  for (const text of ['A', 'B', 'C', 'D']) await first.api.agents.send({ id, text });
  const [a, b, c, d] = first.agent(id).outbox.map((prompt) => prompt.id);
  await first.api.agents.editQueued({ id, promptId: b, text: 'B2' });
  await first.api.agents.moveQueued({ id, promptId: d, beforeId: a });
  await first.api.agents.moveQueued({ id, promptId: a, beforeId: null });
  await first.api.agents.unqueue({ id, promptId: c });

  const t = await first.restart();
  expect(queued(t, id)).toEqual(['D', 'B2', 'A']);
  open();
  await t.api.agents.continue({ id });
  await t.reaches(id, 'done');
  expect((await turns(t, id)).slice(2)).toEqual([['D'], ['B2'], ['A']]);
  await expect(t.api.agents.editQueued({ id, promptId: a, text: 'Late' })).rejects.toThrow(
    'already been sent',
  );
});

test('a steer joins the running turn, ahead of what is queued', async () => {
  const { open, opened } = gate();
  const t = await testFleet(busyUntil(opened));
  const id = await t.start('Go');
  await isUnderWay(t, id);
  for (const text of ['Later', 'Promoted']) await t.api.agents.send({ id, text });
  await t.api.agents.send({ id, text: 'Now', steer: true });
  const promoted = { id, promptId: promptId(t, id, 'Promoted') };
  await t.api.agents.steer(promoted);
  await expect(t.api.agents.steer(promoted)).rejects.toThrow('already been sent');
  await expect(t.api.agents.unqueue(promoted)).rejects.toThrow('already been sent');
  open();
  await t.reaches(id, 'done');
  expect(await turns(t, id)).toEqual([['Go', 'Now', 'Promoted'], ['Later']]);
});

test.each(['stop', 'kill', 'quit'])(
  'a steer that Codex acknowledged just before a %s ends up in history once',
  async (cut) => {
    const { open, opened } = gate();
    let t = await testFleet(async function* ({ prompt, signal }) {
      yield prompt === 'Go' ? run('sleep 611') : say(stall('Busy', signal, opened));
    });
    const id = await t.start('Go');
    await expect.poll(() => childRunning('sleep 611')).toBeDefined();
    const child = childRunning('sleep 611');
    await t.api.agents.send({ id, text: 'Turn left', steer: true });
    if (cut === 'stop') await t.api.agents.stop({ id });
    else if (cut === 'kill') process.kill(child, 'SIGKILL');
    else t = await t.restart();
    await t.reaches(id, cut === 'stop' ? 'stopped' : 'interrupted');

    open();
    await t.api.agents.continue({ id });
    await t.reaches(id, 'done');
    const prompts = await t.texts(id, 'user');
    expect(prompts.filter((text) => text === 'Turn left')).toHaveLength(1);
    expect(queued(t, id)).toEqual([]);
  },
);

test('steers that race the ends of turns each reach the model once', async () => {
  let heard: string[] = [];
  const t = await testFleet(async function* ({ prompts }) {
    heard = prompts;
    yield say('Fine');
  });
  const id = await t.finish('Go');
  const sent = Array.from({ length: 30 }, (_, at) => `Steer ${at}`);
  for (const text of sent) await t.api.agents.send({ id, text, steer: true });
  await t.reaches(id, 'done');
  expect(heard.toSorted()).toEqual(['Go', ...sent].toSorted());
});
