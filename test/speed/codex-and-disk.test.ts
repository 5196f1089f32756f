import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { Child } from '../../src/main/codex/child.js';
import { Store } from '../../src/main/store/store.js';
import { testFleet } from '../support/fleet.js';
import { scratchFolder } from '../support/scripted-codex.js';

// The library that saves takes hold of `fsync` as it loads.
const fsync = await vi.hoisted(async () => vi.spyOn((await import('node:fs')).default, 'fsync'));

test('a program’s next agent finds Codex started, and nobody else gets a spare', async () => {
  const weft = await testFleet();
  await weft.fleet.account.check();
  const start = vi.spyOn(Child, 'start');
  onTestFinished(() => start.mockRestore());
  await weft.api.agents.expect();
  await weft.finish('First');
  await expect.poll(() => start.mock.calls.length).toBe(2);
  await weft.finish('Second');
  expect(start).toHaveBeenCalledTimes(2);
});

test('a burst of saves waits for the disk once', async () => {
  const file = new Store(scratchFolder(), expect.unreachable).file('draft', z.string());
  fsync.mockClear();
  await Promise.all(['a', 'ab', 'abc'].map((text) => file.write(text)));
  expect(fsync).toHaveBeenCalledTimes(1);
});
