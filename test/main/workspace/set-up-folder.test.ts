import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { setUpFolder } from '../../../src/main/workspace/set-up-folder.js';
import { commitFiles, git, makeRepository, writeFiles } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

function setUp(ignored: string[]) {
  const scratch = scratchFolder();
  const root = makeRepository(join(scratch, 'A B & é'), {
    '.gitignore': ignored.join('\n'),
    'app/a': '',
  });
  const folder = join(scratch, 'worktree');
  git(root, 'worktree', 'add', folder);
  async function run(commands, env = {}) {
    const state: any = {};
    const onProgress = (changes) => Object.assign(state, changes);
    await setUpFolder({ root, folder, commands, env: { ...process.env, ...env }, onProgress });
    return state;
  }
  const added = () => git(folder, '-c', 'core.quotePath=off', 'ls-files', '--others').split('\n');
  return { scratch, root, folder, run, added };
}

const empty = (...names: string[]) => Object.fromEntries(names.map((name) => [name, '']));

test("copies what is named and Codex's instructions, but no virtual environment", async () => {
  const { root, run, added } = setUp([
    '.env*',
    'AGENTS*.md',
    '.codex',
    'node_modules',
    'local',
    'py',
  ]);
  const wanted = [
    '.codex/config.toml',
    '.env',
    'AGENTS.md',
    'app/.env.é',
    'app/AGENTS.override.md',
    'local/deep/key',
  ];
  writeFiles(
    root,
    empty(...wanted, '.env.production', 'untracked', 'py/pyvenv.cfg', 'py/bin/python'),
  );
  writeFiles(root, empty('node_modules/x/AGENTS.md', 'node_modules/x/.env'));
  const copy = ['**/.env*', '!.env.production', '.\\local\\', 'py', 'untracked', 'missing'];
  expect((await run({ copy })).notes).toEqual([
    'Did not copy py: a virtual environment would import the main checkout.',
  ]);
  expect(added()).toEqual(wanted);
});

test('overwrites nothing, writes through no link and exposes no secret to a commit', async () => {
  const { scratch, root, folder, run } = setUp(['.env*', 'config']);
  writeFiles(root, { ...empty('config/key', 'late'), '.env': 'main', '.env.local': 'local' });
  writeFiles(root, { '.gitignore': '.env*\nconfig\nlate' });
  writeFiles(scratch, { shared: 'shared' });
  symlinkSync('../shared', join(root, '.env.shared'));
  symlinkSync('.env.local', join(root, '.env.link'));
  writeFiles(folder, { '.env': 'own' });
  mkdirSync(join(scratch, 'elsewhere'));
  symlinkSync(join(scratch, 'elsewhere'), join(folder, 'config'));

  expect((await run({ copy: ['.env*', 'config', 'late'] })).notes).toEqual([
    expect.stringContaining('config/key: a link'),
    expect.stringContaining('late: not ignored on this branch'),
  ]);
  expect(readFileSync(join(folder, '.env'), 'utf8')).toBe('own');
  expect(readdirSync(join(scratch, 'elsewhere'))).toEqual([]);
  expect(readdirSync(folder)).not.toContain('late');
  expect(readlinkSync(join(folder, '.env.link'))).toBe('.env.local');
  expect(lstatSync(join(folder, '.env.shared')).isFile()).toBe(true);
});

test('checks submodules out before set-up, and fails where git does', async () => {
  const { scratch, folder, run } = setUp([]);
  const commit = git(makeRepository(join(scratch, 'lib')), 'rev-parse', 'HEAD');
  commitFiles(folder, { '.gitmodules': `[submodule "lib"]\npath = lib\nurl = ${scratch}/lib` });
  git(folder, 'update-index', '--add', '--cacheinfo', `160000,${commit},lib`);
  const commands = { setup: 'cat lib/README.md', copy: [] };
  await expect(run(commands)).rejects.toThrow('exit code 1');
  expect((await run(commands, { GIT_ALLOW_PROTOCOL: 'file' })).output).toBe('# Sample\n');
});
