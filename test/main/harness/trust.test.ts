import { execFileSync } from 'node:child_process';
import { appendFileSync, copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { say } from '../../../src/main/demo/script.js';
import { realCodex } from './support.js';

function layOut(root: string) {
  const git = (...args: string[]) => execFileSync('git', args, { cwd: root, stdio: 'ignore' });
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  git('init', 'repo');
  git('init', 'repo/nested');
  git('-C', 'repo', ...author, 'commit', '--allow-empty', '-m', 'First');
  git('-C', 'repo', 'worktree', 'add', '../linked');
  mkdirSync(join(root, 'copied'));
  copyFileSync(join(root, 'linked/.git'), join(root, 'copied/.git'));
}

const RECORDED = { repo: 'trusted', 'repo/barred': 'untrusted', plain: 'trusted' };

test.each([
  // Workspace, trustWorkspace, the folder with a set-up of its own, and whether that runs.
  ['unseen', undefined, 'unseen', false],
  ['unseen', true, 'unseen', true],
  ['plain', undefined, 'plain', true],
  ['plain/sub', undefined, 'plain/sub', false],
  ['repo/sub', undefined, 'repo/sub', true],
  ['repo/sub', false, 'repo', false],
  ['repo/barred', undefined, 'repo/barred', false],
  ['repo/nested', undefined, 'repo/nested', false],
  ['linked/sub', undefined, 'linked/sub', true],
  ['linked', false, 'linked', false],
  ['copied', undefined, 'copied', false],
])('in %s with trust %s, the set-up of %s runs: %s', async (name, trustWorkspace, owner, runs) => {
  const codex = await realCodex(async function* () {
    yield say('Hello');
  });
  const path = (...parts: string[]) => join(codex.folder, ...parts);
  layOut(codex.folder);
  mkdirSync(path(name), { recursive: true });
  mkdirSync(path(owner, '.codex'));
  // As a required server, it is started before the thread opens, and its exit fails the opening.
  const server = `command = "touch"\nargs = [${JSON.stringify(path('ran'))}]\nrequired = true`;
  writeFileSync(path(owner, '.codex/config.toml'), `[mcp_servers.marker]\n${server}\n`);
  for (const [folder, level] of Object.entries(RECORDED)) {
    appendFileSync(codex.configFile, `[projects."${path(folder)}"]\ntrust_level = "${level}"\n`);
  }
  const config = codex.readConfig();

  const [opening] = await Promise.allSettled([codex.harness({ trustWorkspace }).open(path(name))]);

  expect(existsSync(path('ran'))).toBe(runs);
  expect(opening.status).toBe(runs ? 'rejected' : 'fulfilled');
  expect(codex.readConfig()).toBe(config);
});
