import { symlinkSync, truncateSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GENERATED_PNG } from '../../../src/main/demo/model-server.js';
import * as step from '../../../src/main/demo/script.js';
import { reduceTimeline } from '../../../src/shared/timeline.js';
import { follow, gate, stall, testFleet } from '../../support/fleet.js';
import { MCP_CONFIG } from '../../support/mcp-config.js';

const PNG = Buffer.from(GENERATED_PNG, 'base64');
const itemsOf = ({ current }) => current.turns.flatMap(({ items }) => items);

test('every kind of item is the same live and from history', async () => {
  const watching = gate();
  const weft = await testFleet(
    async function* () {
      await watching.opened;
      yield step.think('**Looking**');
      yield step.updatePlan(['Look', 'Change', 'Test'], 0);
      yield step.run(`printf '\\033[31mred'; echo ${GENERATED_PNG} | base64 -d > a.png; exit 3`);
      yield step.run('cat a.txt');
      yield step.addFile('b.ts', 'one\ntwo');
      yield step.callMcp('shop', 'add', { a: 1, b: 2 });
      yield step.callMcp('shop', 'add', { a: 'one' });
      yield step.searchWeb('looms');
      yield step.viewImage('a.png');
      yield step.generateImage('A loom');
      yield step.updatePlan(['Look', 'Change', 'Test'], 2);
      yield step.say('Finished.');
    },
    { config: MCP_CONFIG, files: { 'a.txt': 'text' } },
  );
  const id = await weft.start('Go');
  const live = await weft.watch(id);
  watching.open();
  await weft.reaches(id, 'done');
  await weft.say(id, '/compact');
  const viewed = join(weft.agent(id).cwd, 'a.png');
  await expect.poll(() => live.current.turns.map(({ state }) => state)).toEqual(['done', 'done']);
  expect(itemsOf(live)).toMatchObject([
    { kind: 'user', text: 'Go' },
    { kind: 'reasoning', text: '**Looking**' },
    {
      kind: 'plan',
      steps: [{ state: 'done' }, { state: 'done' }, { text: 'Test', state: 'current' }],
    },
    {
      kind: 'command',
      text: '\x1b[31mred',
      exitCode: 3,
      state: 'failed',
      durationMs: expect.any(Number),
    },
    { kind: 'command', purpose: 'read', reads: [expect.stringMatching(/a\.txt$/)] },
    { kind: 'edit', files: [{ path: 'b.ts', diff: '+one\n+two' }] },
    { label: 'shop: add', input: expect.stringContaining('"b": 2'), text: 'The sum is 3' },
    { label: 'shop: add', state: 'failed', text: expect.stringContaining('number') },
    { label: 'Searched the web for looms', links: [{ title: 'A scripted result' }] },
    { label: 'Viewed an image', images: [viewed] },
    { label: 'Generated an image', text: 'A loom', images: [expect.any(String)] },
    { kind: 'message', text: 'Finished.' },
    { label: 'Compacted the context' },
  ]);

  const { api, items } = await weft.restart();
  expect(await items(id)).toEqual(itemsOf(live));
  const image = (path) => api.timeline.image({ id, path });
  for (const path of itemsOf(live).flatMap((item) => item.images ?? [])) {
    const blob = await image(path);
    expect([blob.type, Buffer.from(await blob.arrayBuffer())]).toEqual(['image/png', PNG]);
  }

  const unnamed = join(weft.agent(id).cwd, 'other.png');
  writeFileSync(unnamed, PNG);
  await expect(image(unnamed)).rejects.toThrow('not part of this conversation');
  truncateSync(viewed, 21 * 2 ** 20);
  await expect(image(viewed)).rejects.toThrow('over 20 MiB');
  unlinkSync(viewed);
  await expect(image(viewed)).rejects.toThrow('no longer there');
  symlinkSync('a.txt', viewed);
  await expect(image(viewed)).rejects.toThrow('not a PNG');
});

test('a sub-agent streams under its parent, and is read from history later', async () => {
  const finishing = gate();
  const weft = await testFleet(async function* ({ isDelegated, signal }) {
    if (isDelegated) {
      yield step.run('echo below');
      yield step.say(stall('Half way', signal, finishing.opened));
    } else {
      yield step.spawnAgent('scout', 'Look around');
      yield step.waitForAgents();
      yield step.say('All done.');
    }
  });
  const id = await weft.start('Go');
  const parent = await weft.watch(id);
  const subAgents = () => itemsOf(parent).filter(({ kind }) => kind === 'sub-agent');
  await expect.poll(subAgents).toMatchObject([{ label: 'Sub-agent scout' }]);
  const watch = ({ api }, subAgent = subAgents()[0].threadId) =>
    follow((options) => api.timeline.watch({ id, subAgent }, options), reduceTimeline);
  const live = await watch(weft);
  await expect
    .poll(() => itemsOf(live).at(-1))
    .toMatchObject({ text: 'Half way', state: 'running' });
  finishing.open();
  await weft.reaches(id, 'done');
  await expect.poll(() => subAgents().at(-1).label).toBe('Sub-agent scout finished');

  const reopened = await weft.restart();
  expect(await reopened.texts(id, 'message')).toEqual(['All done.']);
  expect(itemsOf(await watch(reopened))).toEqual(itemsOf(live));
  expect(itemsOf(live).map(({ text }) => text)).toEqual(['below\n', 'Half way']);
  await expect(watch(reopened, 'another-thread')).rejects.toThrow('no such sub-agent');
});

test('a review is one turn with findings, whether live, stopped or at the edge of a page', async () => {
  let path;
  const weft = await testFleet(async function* ({ isDelegated, prompt, signal }) {
    if (!isDelegated) return yield step.say('Yes.');
    yield step.run('echo reading');
    if (prompt.includes('slowly')) return yield step.say(stall('{', signal));
    yield step.reportFindings('Two faults.', [
      { title: '[P1] Off — by one', body: 'It skips\n\nthe last.', path, line: 3 },
      { title: '[P2] Unused', body: 'Remove it.', path, line: 9 },
    ]);
  });
  const id = await weft.finish('Go');
  path = join(weft.agent(id).cwd, 'a b.ts');
  const live = await weft.watch(id);
  await weft.say(id, '/review closely');
  await expect.poll(() => live.current.turns[1]?.state).toBe('done');
  expect(live.current.turns[1].items).toMatchObject([
    { label: 'Review: closely' },
    { kind: 'user' },
    { kind: 'command', text: 'reading\n' },
    {
      text: 'Two faults.',
      findings: [
        { title: '[P1] Off — by one', body: 'It skips\n\nthe last.', path: 'a b.ts', line: 3 },
        { title: '[P2] Unused', line: 9 },
      ],
    },
  ]);

  await weft.api.agents.send({ id, text: '/review slowly' });
  await expect.poll(() => live.current.turns[2]?.items[2]?.state).toBe('done');
  await weft.api.agents.stop({ id });
  await expect.poll(() => live.current.turns[2].state).toBe('stopped');

  const { fleet, watch } = await weft.restart();
  expect((await watch(id)).current.turns).toEqual(live.current.turns);
  const { conversation } = fleet.agents.get(id);
  const last = await conversation.page(undefined, 1);
  const before = await conversation.page(last.olderCursor, 1);
  expect([...before.turns, ...last.turns]).toEqual(live.current.turns.slice(1));
});

test('a failed turn keeps its error and its checklist', async () => {
  const weft = await testFleet(async function* () {
    yield step.updatePlan(['Try'], 0);
    yield step.refuse(400, { message: 'Not today.' });
  });
  const id = await weft.start('Go');
  await weft.reaches(id, 'failed');
  const { watch } = await weft.restart();
  expect((await watch(id)).current.turns).toMatchObject([
    {
      state: 'failed',
      error: 'Not today.',
      items: [{ kind: 'user' }, { steps: [{ text: 'Try' }] }],
    },
  ]);
});

test('the checklist stays off where the user has turned it off', async () => {
  const t = await testFleet(
    async function* () {
      yield step.say(yield step.updatePlan(['Try'], 0));
    },
    { config: 'tools.update_plan.enabled = false' },
  );
  const kinds = (await t.items(await t.finish('go'))).map(({ kind }) => kind);
  expect(kinds).toContain('message');
  expect(kinds).not.toContain('plan');
});
