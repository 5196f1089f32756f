import { spawn } from 'node:child_process';
import { existsSync, readFileSync, utimesSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Git } from '../../../src/main/git/git.js';
import { descendantsOf, survivorsOf } from '../../support/processes.js';
import { git as userGit, makeRepository, writeFiles } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

const git = new Git(Promise.resolve(process.env));

test('gives true file names', async () => {
  const names = ["it's.md", '書類/é b.md'];
  const root = makeRepository(scratchFolder(), Object.fromEntries(names.map((name) => [name, ''])));
  expect(await git.records(root, ['ls-files', '-z'])).toEqual(names);
});

test('passes bytes in and out unchanged', async () => {
  const root = makeRepository(scratchFolder());
  const stdin = Buffer.alloc(2_000_000, Buffer.from([0, 255, 13, 10, 128]));
  const id = await git.text(root, ['hash-object', '-w', '--stdin'], { stdin });
  expect((await git.bytes(root, ['cat-file', 'blob', id])).equals(stdin)).toBe(true);
});

test("rejects with git's own message, even when its input goes unread", async () => {
  const root = makeRepository(scratchFolder());
  const options = { stdin: 'x'.repeat(2_000_000), env: { LC_ALL: 'C' } };
  await expect(git.text(root, ['switch', 'nowhere'], options)).rejects.toMatchObject({
    message: 'fatal: invalid reference: nowhere',
    exitCode: 128,
  });
});

test('says when git is missing', async () => {
  const folder = scratchFolder();
  const missing = new Git(Promise.resolve({ PATH: folder }));
  await expect(missing.text(folder, ['status'])).rejects.toThrow('Git was not found. Install it');
});

test("never takes the index's lock just to look", async () => {
  const root = makeRepository(scratchFolder());
  utimesSync(join(root, 'README.md'), 1, 1);
  const index = readFileSync(join(root, '.git', 'index'));
  await git.text(root, ['status']);
  expect(readFileSync(join(root, '.git', 'index'))).toEqual(index);
});

test('runs no file monitor, and hooks only when asked', async () => {
  const root = makeRepository(scratchFolder());
  const hooks = {
    'post-checkout': '#!/bin/sh\ntouch hooked',
    monitor: '#!/bin/sh\ntouch monitored',
  };
  writeFiles(join(root, '.git', 'hooks'), hooks, 0o755);
  userGit(root, 'config', 'core.fsmonitor', '.git/hooks/monitor');
  await git.text(root, ['switch', '--create', 'one']);
  expect(existsSync(join(root, 'hooked'))).toBe(false);
  await git.text(root, ['switch', '--create', 'two'], { hooks: true });
  expect(existsSync(join(root, 'hooked'))).toBe(true);
  await git.text(root, ['status']);
  expect(existsSync(join(root, 'monitored'))).toBe(false);
});

const helpers = () => descendantsOf(process.pid).filter((each) => each.command === 'sleep 603');

test('a remote that stalls is given up on, and its helper is ended', async () => {
  const folder = makeRepository(scratchFolder());
  // Stands in for ssh, so nothing is dialled.
  const env = { GIT_SSH_COMMAND: 'sleep 603 #', GIT_SSH_VARIANT: 'simple' };
  const fetching = new Git(Promise.resolve(process.env))
    .text(folder, ['fetch', 'remote.invalid:repository'], { env, timeoutMs: 1500 })
    .catch((error) => error.message);
  await expect.poll(helpers).toHaveLength(1);
  const started = helpers();
  expect(await fetching).toContain('gave up waiting for the remote');
  await expect.poll(() => survivorsOf(started)).toEqual([]);
});

test('a stalled fetch does not outlive a host that is killed', async () => {
  const program = `import { Git } from ${JSON.stringify(resolve('src/main/git/git.ts'))};
    const fetch = ['fetch', '--upload-pack=sleep 603 #', '.'];
    await new Git(process.env).text(process.argv[1], fetch, { timeoutMs: 60_000 });`;
  const args = ['--import', 'tsx', '--input-type=module', '-e', program];
  const host = spawn(process.execPath, [...args, makeRepository(scratchFolder())]);
  onTestFinished(() => void host.kill('SIGKILL'));
  await expect.poll(helpers).toHaveLength(1);
  const started = descendantsOf(host.pid!);
  host.kill('SIGKILL');
  await expect.poll(() => survivorsOf(started)).toEqual([]);
});
