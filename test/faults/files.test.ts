import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, type TestContext, vi } from 'vitest';
import { addFile, say } from '../../src/main/demo/script.js';
import { Git } from '../../src/main/git/git.js';
import { runProjectCommand } from '../../src/main/workspace/project-command.js';
import { loadEnvironment } from '../../src/main/workspace/environment.js';
import { readFolder } from '../main/git/read-folder.js';
import { echo, testFleet } from '../support/fleet.js';
import { git, writeFiles } from '../support/repository.js';
import { scratchFolder } from '../support/scripted-codex.js';

/** Keeps all that is directly in a folder from being renamed or deleted. Root ignores permissions. */
function freeze(context: TestContext, folder: string, laterAt = folder) {
  const isRoot = process.getuid?.() === 0;
  if (isRoot) context.skip(spawnSync('chattr', ['+i', folder]).status !== 0, 'It needs chattr.');
  else chmodSync(folder, 0o500);
  const thaw = () => {
    if (isRoot) spawnSync('chattr', ['-i', laterAt, folder]);
    else if (existsSync(laterAt)) chmodSync(laterAt, 0o700);
  };
  onTestFinished(thaw);
  return thaw;
}

const DEEP = Array.from({ length: 8 }, () => 'a folder with quite a long name, é').join('/');

test('paths over 260 characters are checkpointed, rewound, landed, removed and restored', async () => {
  const t = await testFleet(
    async function* () {
      yield addFile(`${DEEP}/new.txt`, 'new');
      yield say('Done');
    },
    { files: { [`${DEEP}/old.txt`]: 'old' } },
  );
  const root = t.project.path;
  git(root, 'config', 'user.name', 'Owner');
  git(root, 'config', 'user.email', 'owner@example.invalid');
  const id = await t.finish('Work');
  const deep = join(t.agent(id).cwd, DEEP);
  expect(DEEP.length).toBeGreaterThan(260);
  expect((await t.api.review.changes({ id })).files).toMatchObject([{ path: `${DEEP}/new.txt` }]);
  await t.api.review.rewind({ id, turn: 1 });
  expect(readdirSync(deep)).toEqual(['old.txt']);
  await t.api.review.undoRewind({ id });
  await t.api.removal.remove({ id });
  expect(readdirSync(dirname(t.agent(id).cwd))).toEqual([]);
  await t.api.removal.restore({ id });
  await t.api.landings.land({ id, ...(await t.api.landings.preview({ id })) });
  await expect.poll(() => t.agent(id).landing?.status).toBe('landed');
  expect(readdirSync(join(root, DEEP))).toEqual(['new.txt', 'old.txt']);
});

test('git is told to take long paths: Weft’s own always, and on Windows any that it starts', async () => {
  const cwd = scratchFolder();
  const own = new Git(Promise.resolve(process.env));
  expect(await own.text(cwd, ['config', 'core.longpaths'])).toBe('true');

  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  const loading = loadEnvironment({ ...process.env, GIT_CONFIG_PARAMETERS: "'my.own=kept'" });
  platform.mockRestore();
  const command = 'git config core.longpaths && git config my.own';
  expect((await runProjectCommand(command, { cwd, env: await loading })).output).toBe(
    'true\nkept\n',
  );
});

test.runIf(process.platform === 'linux')(
  'a worktree that cannot be renamed stays whole, and the program’s file is named',
  async (context) => {
    const t = await testFleet(echo, { files: { '.gitignore': 'bin' } });
    const id = await t.finish('Work');
    const { cwd } = t.agent(id);
    writeFiles(cwd, { 'work.txt': 'work', 'bin/notes': '' });
    const program = join(cwd, 'bin', 'sleep');
    copyFileSync('/bin/sleep', program);
    const running = spawn(program, ['600']);
    onTestFinished(() => void running.kill());
    await once(running, 'spawn');
    const before = readFolder(cwd);

    const thaw = freeze(context, dirname(cwd));
    const refusal = await t.api.removal.remove({ id }).catch(String);
    expect(refusal).toContain('Nothing was removed.');
    expect(refusal).toContain(`A program is using ${program}.`);
    expect(readFolder(cwd)).toEqual(before);
    await t.say(id, 'Still there');
    thaw();
    await t.api.removal.remove({ id });
    expect(readdirSync(dirname(cwd))).toEqual([]);
  },
);

test('a file that cannot be deleted is named, and neither a rewind nor a removal loses work', async (context) => {
  const t = await testFleet();
  const id = await t.finish('Work');
  const { cwd } = t.agent(id);
  await t.api.review.refresh({ id });
  writeFiles(cwd, { 'a.txt': 'first', 'held/b.txt': 'second' });
  const before = readFolder(cwd);
  const thaw = freeze(context, join(cwd, 'held'), join(`${cwd}.removed`, 'held'));

  await expect(t.api.review.rewind({ id, turn: 1 })).rejects.toThrow('held/b.txt could not be');
  await t.api.review.undoRewind({ id });
  expect(readFolder(cwd)).toEqual(before);

  await t.api.removal.remove({ id });
  expect(JSON.stringify(t.fleet.summary.state.notices)).toContain(`${cwd}.removed/held`);
  expect(existsSync(cwd)).toBe(false);
  thaw();
  await t.fleet.close();
  const next = await t.open();
  await expect.poll(() => readdirSync(dirname(cwd))).toEqual([]);
  await next.api.removal.restore({ id });
  expect(readFileSync(join(cwd, 'held', 'b.txt'), 'utf8')).toBe('second');
});
