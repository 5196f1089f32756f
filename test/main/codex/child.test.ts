import { ChildProcess } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Child, type ChildOptions } from '../../../src/main/codex/child.js';
import { fakeCodex, type Scenario } from '../../support/fake-scenario.js';

const LIMITS = { requestTimeoutMs: 30_000, maxMessageLength: 2 ** 20, shutdownTimeoutMs: 30_000 };

async function start(scenario: Scenario, options: Partial<ChildOptions> = {}) {
  const fake = fakeCodex(scenario);
  const child = await Child.start({ ...fake.launch, cwd: fake.folder, ...LIMITS, ...options });
  onTestFinished(() => child.close());
  return { fake, child, ask: (cwd = '') => child.rpc.request('config/read', { cwd }) };
}

test('shakes hands, and needs no signal when closing stdin is enough', async () => {
  const { fake, child } = await start({});
  await Promise.all([child.close(), child.close()]);
  const steps = fake.seen().flatMap(({ method, cue }) => method ?? cue ?? []);
  expect(steps).toEqual(['initialize', 'initialized', 'stdin']);
  expect(fake.isRunning()).toBe(false);
});

test.each([
  [['stdin'], ['SIGTERM']],
  [
    ['stdin', 'SIGTERM'],
    ['SIGTERM', 'SIGKILL'],
  ],
] as const)('a child that ignores %j gets %j', async (ignores, signals) => {
  const { fake, child } = await start({ ignores: [...ignores] }, { shutdownTimeoutMs: 1000 });
  using kill = vi.spyOn(ChildProcess.prototype, 'kill');
  await child.close();
  expect(kill.mock.calls.flat()).toEqual(signals);
  expect(fake.isRunning()).toBe(false);
});

test('a signal that cannot be sent is a failed shutdown, which can be retried', async () => {
  const { fake, child } = await start({ ignores: ['stdin'] }, { shutdownTimeoutMs: 300 });
  {
    using kill = vi.spyOn(ChildProcess.prototype, 'kill');
    kill.mockImplementation(function (this: ChildProcess) {
      return !this.emit('error', new Error('EPERM'));
    });
    await expect(child.close()).rejects.toThrow('would not exit');
  }
  await child.close();
  expect(fake.isRunning()).toBe(false);
});

test.each(['missing', 'scenario.json', 'scenario.json/inside'])(
  'the executable "%s" counts as not installed',
  async (name) => {
    const { folder } = fakeCodex();
    const starting = Child.start({ executable: join(folder, name), cwd: folder, ...LIMITS });
    await expect(starting).rejects.toMatchObject({ fault: 'not-installed' });
  },
);

test('a refused handshake leaves no process', async () => {
  const fake = fakeCodex({ on: { initialize: [{ error: { code: 1, message: 'no' } }] } });
  const starting = Child.start({ ...fake.launch, cwd: fake.folder, ...LIMITS });
  await expect(starting).rejects.toMatchObject({ fault: 'refused' });
  expect(fake.isRunning()).toBe(false);
});

test('an exit while a long message is being written is reported as the exit', async () => {
  const { ask } = await start({ on: { initialize: [{ exitOnInput: true }, { reply: {} }] } });
  await expect(ask('x'.repeat(4_000_000))).rejects.toThrow('Codex exited with code 3.');
});

test('1 MB on stderr does not stall the child, and only its tail is kept', async () => {
  const stderr = `${'x'.repeat(2 ** 20)} \u001b[31mdisk full\u001b[0m`;
  const { ask } = await start({ on: { 'config/read': [{ stderr }, { exit: 1 }] } });
  await expect(ask()).rejects.toThrow(/^Codex exited with code 1: x{1,2000} disk full$/);
});

test.each([
  ['endless output', { stdout: 'x'.repeat(2 ** 20 + 1) }, 'protocol'],
  ['closed output', { closeStdout: true }, 'exited'],
] as const)('%s ends the child', async (_name, action, fault) => {
  const { fake, ask } = await start({ on: { 'config/read': [action] } });
  await expect(ask()).rejects.toMatchObject({ fault });
  await expect.poll(fake.isRunning).toBe(false);
});
