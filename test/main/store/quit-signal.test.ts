import { execFile } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../support/scripted-codex.js';

const SIZE = 5_000_000;

const sourceOf = (path: string) => JSON.stringify(new URL(`../../../${path}`, import.meta.url));

const SAVE_AND_SIGNAL = `
  import { watch } from 'node:fs';
  import { onQuitSignal } from ${sourceOf('src/main/client/quit-signal.ts')};
  import { replaceFile } from ${sourceOf('src/main/store/state-file.ts')};
  const [, folder] = process.argv;
  onQuitSignal(() => {});
  const changes = watch(folder, () => {
    changes.close();
    process.kill(process.pid, 'SIGTERM');
  });
  await replaceFile(folder + '/state.json', Buffer.alloc(${SIZE}));`;

test.skipIf(process.platform === 'win32')('a save under way outlasts a quit signal', async () => {
  const folder = scratchFolder();
  const args = ['--import', 'tsx', '--input-type=module', '--eval', SAVE_AND_SIGNAL, folder];
  await promisify(execFile)(process.execPath, args);
  expect(readdirSync(folder)).toEqual(['state.json']);
  expect(statSync(join(folder, 'state.json')).size).toBe(SIZE);
});
