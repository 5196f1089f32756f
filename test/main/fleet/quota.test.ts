import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pinnedBinary } from '../../../src/main/codex/pinned-binary.js';
import { hitUsageLimit, run, runOutsideSandbox, say } from '../../../src/main/demo/script.js';
import { endOfPause } from '../../../src/main/fleet/turnstile.js';
import { echo, gate, stall, testFleet } from '../../support/fleet.js';

const CONTINUE = 'Continue from where you left off.';
const MINUTE = 60_000;
const inAnHour = () => Math.ceil(Date.now() / 1000) + 3600;
const pausedUntil = (t) => t.fleet.summary.state.account.pausedUntil;
const isPaused = (t) => expect.poll(() => pausedUntil(t)).not.toBeNull();
const queued = (t, id) => t.agent(id).outbox.map(({ text }) => text);

test('agents past the limit wait in line, and a higher limit lets them in', async () => {
  const gates = { A: gate(), B: gate(), C: gate(), D: gate() };
  const t = await testFleet(async function* ({ prompt, signal }) {
    yield say(stall('Busy', signal, gates[prompt].opened));
  });
  await t.api.fleet.changeSettings({ maxWorking: 1 });
  const [a, b, c, d] = [
    await t.start('A'),
    await t.start('B'),
    await t.start('C'),
    await t.start('D'),
  ];
  await t.reaches(a, 'working');
  expect([b, c, d].map((id) => t.agent(id).status)).toEqual(['queued', 'queued', 'queued']);
  await t.api.agents.stop({ id: b });
  await t.api.agents.continue({ id: b });
  gates.A.open();
  await t.reaches(c, 'working');
  expect([b, d].map((id) => t.agent(id).status)).toEqual(['queued', 'queued']);
  await t.api.fleet.changeSettings({ maxWorking: 2 });
  await t.reaches(d, 'working');
  expect(t.agent(b).status).toBe('queued');
});

test('an agent that is left waiting for the user lends its place, and counts again once answered', async () => {
  const t = await testFleet(
    async function* ({ prompt, signal }) {
      if (prompt !== 'Ask') return yield say('Fine');
      yield runOutsideSandbox('true', 'Please.');
      yield say(stall('Busy', signal));
    },
    { timings: { silenceMs: 100 } },
  );
  await t.api.fleet.changeSettings({ maxWorking: 1 });
  const id = await t.start('Ask');
  const other = await t.finish('Other');
  const [ask] = t.agent(id).asks;
  await t.api.agents.answer({ id, askId: ask.id, answer: { choiceId: 'allow' } });
  await t.api.agents.send({ id: other, text: 'Again' });
  expect(t.agent(other).status).toBe('queued');
});

test('a limit hit mid-turn pauses the fleet across a restart, and no work is done twice', async () => {
  const resetsAt = inAnHour();
  const { open, opened } = gate();
  let requests = 0;
  const first = await testFleet(async function* ({ prompt }) {
    requests++;
    if (prompt !== 'Go') return yield say('Fine');
    yield run('echo once >> log');
    await opened;
    yield hitUsageLimit(resetsAt);
  });
  const id = await first.start('Go');
  await expect.poll(() => first.agent(id).activity).toContain('log');
  await first.api.agents.send({ id, text: 'Next' });
  open();
  await isPaused(first);
  const late = await first.start('Late');

  const t = await first.restart();
  expect(pausedUntil(t)).toBe(resetsAt * 1000);
  expect([id, late].map((each) => t.agent(each).status)).toEqual(['queued', 'queued']);
  expect(requests).toBe(1);
  await t.api.account.resume();
  await Promise.all([t.reaches(id, 'done'), t.reaches(late, 'done')]);
  expect(await t.texts(id, 'user')).toEqual(['Go', CONTINUE, 'Next']);
  expect(await t.texts(late, 'user')).toEqual(['Late']);
  expect(readFileSync(join(t.agent(id).cwd, 'log'), 'utf8')).toBe('once\n');
  expect(pausedUntil(await t.restart())).toBeNull();
});

test('a steer that meets the limit reaches the model once', async () => {
  const { open, opened } = gate();
  const asked = gate();
  let heard: string[] = [];
  let isLimited = true;
  const t = await testFleet(async function* ({ prompts }) {
    heard = prompts;
    if (!isLimited) return yield say('Fine');
    asked.open();
    await opened;
    yield hitUsageLimit(inAnHour());
  });
  const id = await t.start('Go');
  await asked.opened;
  await expect.poll(() => queued(t, id)).toEqual([]);
  await t.api.agents.send({ id, text: 'Turn left', steer: true });
  open();
  await isPaused(t);
  isLimited = false;
  await t.api.account.resume();
  await t.reaches(id, 'done');
  expect(heard.filter((text) => text !== CONTINUE)).toEqual(['Go', 'Turn left']);
});

test('staying stopped keeps the prompts, and a review that met the limit runs again', async () => {
  let isLimited = false;
  let reviews = 0;
  const t = await testFleet(async function* ({ isDelegated }) {
    if (isLimited) return yield hitUsageLimit(inAnHour());
    if (isDelegated) reviews++;
    yield say('Fine');
  });
  const id = await t.finish('Go');
  isLimited = true;
  await t.api.agents.send({ id, text: '/review the tests' });
  await isPaused(t);
  await t.api.account.stayStopped();
  expect(pausedUntil(t)).toBeNull();
  expect(t.agent(id).status).toBe('stopped');
  expect(queued(t, id)).toEqual(['/review the tests']);
  isLimited = false;
  await t.api.agents.continue({ id });
  await t.reaches(id, 'done');
  expect(reviews).toBe(1);
});

test('staying stopped holds for an agent that meets the limit only afterwards', async () => {
  const [started, released] = [gate(), gate()];
  const t = await testFleet(async function* ({ prompt }) {
    if (prompt === 'Slow') {
      started.open();
      await released.opened;
    }
    yield hitUsageLimit(inAnHour());
  });
  const slow = await t.start('Slow');
  await started.opened;
  await t.start('Quick');
  await isPaused(t);
  await t.api.account.stayStopped();
  released.open();
  await t.reaches(slow, 'stopped');
  expect(pausedUntil(t)).toBeNull();

  await t.api.agents.continue({ id: slow });
  await isPaused(t);
  expect(queued(t, slow)).toEqual([CONTINUE]);
});

test('a pause lasts to the latest reset of a full window, and backs off once that is overdue', () => {
  const now = 1000 * MINUTE;
  const window = (usedPercent, minutes) => ({
    minutes: null,
    usedPercent,
    resetsAt: now + minutes * MINUTE,
  });
  const minutesFor = (usage) => (endOfPause(usage, now) - now) / MINUTE;
  expect(minutesFor({ short: window(100, 30), long: window(99, 900) })).toBe(30);
  expect(minutesFor({ short: window(100, 30), long: window(100, 900) })).toBe(900);
  expect(minutesFor({ short: window(100, 0) })).toBeCloseTo(5 / 60);
  expect(minutesFor({ short: window(100, -1) })).toBe(4);
  expect(minutesFor({})).toBe(15);
});

test.skipIf(process.platform === 'win32')(
  'on Windows an agent waits until the sandbox is set up',
  async () => {
    const t = await testFleet(echo);
    const codexPath = join(t.folder, 'codex.exe');
    symlinkSync(pinnedBinary(), codexPath);
    const id = await t.finish('Go');
    const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
    onTestFinished(() => platform.mockRestore());
    await t.api.fleet.changeSettings({ codexPath });
    await t.api.agents.send({ id, text: 'Again' });
    expect(t.agent(id).status).toBe('queued');

    platform.mockRestore();
    await t.api.account.refresh();
    await t.reaches(id, 'done');
  },
);
