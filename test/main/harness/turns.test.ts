import { once } from 'node:events';
import { createReadStream, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import {
  addFile,
  refuse,
  run,
  runOutsideSandbox,
  say,
  type Script,
  think,
} from '../../../src/main/demo/script.js';
import { drain, realCodex } from './support.js';

/** Stays silent on the prompt "Hang", until Codex hangs up. */
const hangOnRequest: Script = async function* ({ prompt, signal }) {
  if (prompt === 'Hang') await once(signal, 'abort');
  yield say('Hello');
};

async function hangingTurn(script = hangOnRequest) {
  const codex = await realCodex(script);
  const harness = codex.harness();
  const session = await harness.open();
  const stream = harness.adapter.runTurn({ session, prompt: 'Hang' });
  const { turnId } = (await stream.next()).value;
  return { ...harness, codex, session, stream, turnId };
}

test('a turn does its work and tells nothing of it', async () => {
  const codex = await realCodex(async function* () {
    yield think('SECRET');
    yield run('echo SECRET');
    yield addFile('made.txt', 'SECRET');
    yield say('SECRET');
  });
  const harness = codex.harness();
  const session = await harness.open();
  const events = await harness.run(session, 'Half a pair: \ud83d');

  const base = { session, turnId: events[0]?.turnId };
  const tool = { ...base, type: 'tool', message: 'Codex used a tool.' };
  const usage = { ...base, type: 'usage', usage: { unit: 'tokens', quantity: expect.any(Number) } };
  expect(events.filter(({ type }) => type !== 'usage')).toEqual([
    { ...base, type: 'turn-started' },
    tool,
    tool,
    { ...base, type: 'completed' },
  ]);
  expect(events.filter(({ type }) => type === 'usage')).toEqual([usage, usage, usage]);
  expect(readFileSync(join(codex.workspace, 'made.txt'), 'utf8')).toBe('SECRET\n');
});

test("nothing is written outside the workspace, even on request or in the caller's folder", async () => {
  const codex = await realCodex(async function* () {
    yield run('touch inside ../plain');
    yield runOutsideSandbox('touch ../escalated', 'Please');
  });
  const before = process.cwd();
  process.chdir(codex.folder);
  onTestFinished(() => process.chdir(before));
  const harness = codex.harness();
  await harness.run(await harness.open());
  const made = ['inside', '../plain', '../escalated'].filter((name) =>
    existsSync(join(codex.workspace, name)),
  );
  expect(made).toEqual(['inside']);
});

test.each([
  [400, 'provider-failed'],
  [401, 'authentication-required'],
])('HTTP %d from the model fails the turn as %s', async (status, reason) => {
  const codex = await realCodex(async function* () {
    // Signed out meanwhile, Codex gives up on a 401 without its seconds of retries.
    if (status === 401) rmSync(join(codex.codexHome, 'auth.json'), { force: true });
    yield refuse(status, { message: 'SECRET' });
  });
  const harness = codex.harness();
  const session = await harness.open();
  expect((await harness.run(session)).slice(1)).toEqual([
    { type: 'failed', reason, session, turnId: expect.any(String) },
  ]);
});

test('only the active turn is cancelled, and the session goes on', async () => {
  const { adapter, session, stream, turnId, ...harness } = await hangingTurn();
  await expect(harness.run(session)).rejects.toMatchObject({ reason: 'turn-active' });
  await expect(harness.resume(session)).rejects.toMatchObject({ reason: 'turn-active' });
  const notFound = { reason: 'turn-not-found' };
  await expect(adapter.cancelTurn({ session, turnId: 'other' })).rejects.toMatchObject(notFound);

  const cancel = () => adapter.cancelTurn({ session, turnId });
  await Promise.all([cancel(), cancel()]);
  expect(await drain(stream)).toEqual([{ type: 'cancelled', session, turnId }]);
  await expect(cancel()).rejects.toMatchObject(notFound);
  expect((await harness.run(session)).at(-1)?.type).toBe('completed');
});

test("cancelling ends the turn's commands", async () => {
  let isInBackground = false;
  const { adapter, codex, session, stream, turnId } = await hangingTurn(async function* (turn) {
    yield run('mkfifo alive; sleep 100 > alive', { yield_time_ms: 250 });
    isInBackground = true;
    await once(turn.signal, 'abort');
  });
  const fifo = join(codex.workspace, 'alive');
  await expect.poll(() => isInBackground && existsSync(fifo)).toBe(true);
  // A pipe ends when its last writer dies, which shows through the sandbox's own pid namespace.
  const alive = createReadStream(fifo).resume();
  const died = once(alive, 'end');
  await once(alive, 'open');
  await adapter.cancelTurn({ session, turnId });
  expect((await drain(stream)).at(-1)?.type).toBe('cancelled');
  await died;
  expect(codex.livePids()).toHaveLength(1);
});

test('abandoning the stream closes the child, even while a read is waiting', async () => {
  const { codex, session, stream, ...harness } = await hangingTurn();
  await Promise.all([stream.next(), stream.return!()]);
  expect(codex.livePids()).toEqual([]);
  await expect(harness.run(session)).rejects.toMatchObject({ reason: 'session-closed' });
});

test('leaving the loop closes the child before the outcome, but not after it', async () => {
  const codex = await realCodex(hangOnRequest);
  const { adapter, open } = codex.harness();
  const session = await open();
  async function leaveAt(type: string) {
    for await (const event of adapter.runTurn({ session, prompt: 'Go' })) {
      if (event.type === type) break;
    }
    return codex.livePids().length;
  }
  expect([await leaveAt('completed'), await leaveAt('turn-started')]).toEqual([1, 0]);
});

test('closing the session fails its turn', async () => {
  const { adapter, session, stream } = await hangingTurn();
  await adapter.closeSession({ session });
  expect(await drain(stream)).toMatchObject([{ type: 'failed', reason: 'session-closed' }]);
});

test('a killed child fails its turn', async () => {
  const { codex, stream } = await hangingTurn();
  process.kill(codex.livePids()[0], 'SIGKILL');
  expect(await drain(stream)).toMatchObject([{ type: 'failed', reason: 'provider-failed' }]);
});
