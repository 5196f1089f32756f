import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { checkAccount } from '../../src/main/codex/account.js';
import { addFile, run, say } from '../../src/main/demo/script.js';
import { gitVersion } from '../../src/main/workspace/git-version.js';
import { stall, testFleet } from '../support/fleet.js';
import { git, writeFiles } from '../support/repository.js';
import { scratchFolder } from '../support/scripted-codex.js';

test('neither an agent nor its terminal inherits Electron’s variables', async ({
  onTestFinished,
}) => {
  vi.stubEnv('ELECTRON_RUN_AS_NODE', '1').stubEnv('ORDINARY', 'kept');
  onTestFinished(() => void vi.unstubAllEnvs());
  const probe = 'echo "<$ELECTRON_RUN_AS_NODE$ORDINARY>"';
  const t = await testFleet(async function* () {
    yield say(yield run(probe));
  });
  const id = await t.finish('Look');
  expect(JSON.stringify(await t.items(id))).toContain('<kept>');

  const { terminal } = t.api.run;
  const { shellId } = await terminal.open({ id, columns: 200, rows: 10 });
  await terminal.write({ id, shellId, text: `${probe}\r` });
  let [screen, from] = ['', 0];
  while (!/<\w*>/.test(screen)) {
    const { text, next } = await terminal.read({ id, shellId, from });
    [screen, from] = [screen + text, next];
  }
  expect(screen).toContain('<kept>');
});

test('an agent that never had a turn just works after a restart', async () => {
  const first = await testFleet(async function* ({ prompt, prompts, signal }) {
    yield say(prompt === 'Hold the place' ? stall('Busy', signal) : prompts.join(' | '));
  });
  await first.api.fleet.changeSettings({ maxWorking: 1 });
  await first.reaches(await first.start('Hold the place'), 'working');
  const id = await first.start('Never sent');
  await first.reaches(id, 'queued');
  await first.api.agents.stop({ id });
  // As if its thread had been started, which Codex does not store.
  await first.fleet.agents.get(id).state.save({ threadId: randomUUID() });

  const t = await first.restart();
  expect(await t.items(id)).toEqual([]);
  await t.api.agents.continue({ id });
  await t.reaches(id, 'done');
  expect(t.agent(id).activity).toBe('Never sent');
});

test('the user can commit in a loop while changes are read', async () => {
  const t = await testFleet();
  const id = await t.finish('Hello', { worktree: false });
  const { path } = t.project;
  const commit = 'git add --all && git -c user.name=T -c user.email=t@t.invalid commit -qm $n';
  const loop = `for n in $(seq 30); do echo $n > counter; ${commit} || exit 1; done`;
  const user = { isDone: false };
  const committing = promisify(execFile)('sh', ['-c', loop], { cwd: path }).finally(
    () => (user.isDone = true),
  );
  const reading = async () => {
    while (!user.isDone) await t.api.review.changes({ id });
  };
  await Promise.all([committing, reading()]);
  expect(git(path, 'rev-list', '--count', 'HEAD')).toBe('31');
});

test('a title with quotes, `$()` and a leading dash is plain text in branch and commit', async () => {
  const t = await testFleet(async function* () {
    yield addFile('new.txt', 'new');
  });
  const { path } = t.project;
  git(path, 'config', 'user.name', 'Test');
  git(path, 'config', 'user.email', 'test@example.invalid');
  const title = `--amend "it's" $(touch ran) \`touch ran\``;
  const id = await t.finish('Work', { title });
  expect(t.agent(id).branch).toMatch(/^weft\/[a-z][a-z-]*$/);
  const { tree } = await t.api.landings.preview({ id });
  await t.api.landings.land({ id, tree, message: title });
  await expect.poll(() => t.agent(id).landing?.status).toBe('landed');
  expect(git(path, 'log', '--format=%s')).toBe(`${title}\nChange files`);
  expect(git(path, 'ls-files')).toBe('README.md\nnew.txt');
  expect([path, t.agent(id).cwd].filter((folder) => existsSync(join(folder, 'ran')))).toEqual([]);
});

test('a plan that Weft has never heard of is shown by its name', async () => {
  const account = { type: 'chatgpt', planType: 'brand_new' };
  const rpc: any = { request: async () => ({ account, requiresOpenaiAuth: true }) };
  expect(await checkAccount(rpc, false)).toBe('ChatGPT Brand new');
});

test('a git that is too old is named, with the remedy', async () => {
  const PATH = join(scratchFolder(), 'bin');
  const versionOf = (version: string) => {
    writeFiles(PATH, { git: `#!/bin/sh\necho 'git version ${version}'` }, 0o755);
    return gitVersion(Promise.resolve({ PATH }));
  };
  await expect(versionOf('2.9.5')).rejects.toThrow('Install 2.39 or later');
  for (const version of ['2.39.3 (Apple Git-146)', '2.100.0.windows.1', '3.0.0']) {
    expect(await versionOf(version)).toContain(version);
  }
});

test('with no `user.name`, an agent works and is rewound, and a landing says what git lacks', async () => {
  const t = await testFleet(async function* () {
    yield addFile('new.txt', 'new');
  });
  git(t.project.path, 'config', 'user.useConfigOnly', 'true');
  const id = await t.finish('Work');
  await t.api.review.rewind({ id, turn: 1 });
  await t.api.review.undoRewind({ id });
  expect((await t.api.removal.preview({ id })).files.first).toEqual(['new.txt']);
  expect(t.fleet.summary.state.notices).toEqual([]);

  await t.api.landings.land({ id, ...(await t.api.landings.preview({ id })) });
  await expect.poll(() => JSON.stringify(t.agent(id).landing)).toContain('no email was given');
  expect(git(t.project.path, 'ls-files')).toBe('README.md');
});

test('an agent whose state and its copy are both zero-filled keeps its worktree and branch', async () => {
  const first = await testFleet();
  const id = await first.finish('Work');
  const { cwd, branch } = first.agent(id);
  await first.fleet.close();
  const zeros = '\0'.repeat(4096);
  writeFiles(join(first.home, 'state', 'agents'), {
    [`${id}.json`]: zeros,
    [`${id}.json.bak`]: zeros,
  });

  const { fleet } = await first.open();
  expect(fleet.summary.state.notices[0].message).toContain('No worktree was touched');
  expect(git(cwd, 'branch', '--show-current')).toBe(branch);
});
