import fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { Store } from '../../../src/main/store/store.js';
import { scratchFolder } from '../../support/scripted-codex.js';

/** As a real disk does, takes the part of a write that fits and fails only on the next one. */
function fillDiskAfter(freeBytes: number) {
  const { write } = fs;
  const spy = vi.spyOn(fs, 'write').mockImplementation(((...args: any[]) => {
    const [fd, bytes, offset, length, position, done] = args;
    if (freeBytes === 0) return done(Object.assign(new Error('ENOSPC'), { code: 'ENOSPC' }));
    const fitting = Math.min(length, freeBytes);
    freeBytes -= fitting;
    write(fd, bytes, offset, fitting, position, done);
  }) as any);
  onTestFinished(() => spy.mockRestore());
}

test('a disk that fills up in the middle of a write leaves the old value', async () => {
  const home = scratchFolder();
  const store = new Store(home, expect.unreachable);
  const file = store.file('draft', z.string());
  await file.write('old');
  await store.flush();
  fillDiskAfter(1000);
  await expect(file.write('x'.repeat(5000))).rejects.toThrow('the disk is full. Free some space');
  expect(await file.read()).toBe('old');
  await expect
    .poll(() => fs.readdirSync(join(home, 'state')))
    .toEqual(['draft.json', 'draft.json.bak']);
});
