import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { Store } from '../../../src/main/store/store.js';
import { Projects } from '../../../src/main/workspace/projects.js';
import { DEFAULT_PROJECT_SETTINGS } from '../../../src/shared/project.js';
import { commitFiles, git, makeRepository, writeFiles } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

async function open(folder = scratchFolder(), env = Promise.resolve(process.env)) {
  const onChange = vi.fn();
  const projects = await Projects.open(
    new Store(join(folder, 'home'), expect.unreachable),
    env,
    onChange,
  );
  return { folder, projects, onChange };
}

test('every spelling of a path is one project', async () => {
  const { folder, projects, onChange } = await open();
  const root = makeRepository(join(folder, 'A B & é'), { 'src/a.js': '' }, 'trunk');
  symlinkSync(root, join(folder, 'link'), 'junction');
  const spellings = [
    root,
    `${root}/`,
    ` ${root} \r\n`,
    `"${root}"`,
    `'${root}' `,
    `~/${relative(homedir(), root)}`,
    pathToFileURL(root).href,
    join(folder, 'link'),
    join(folder, 'link', 'src'),
  ];
  expect(await projects.inspect(root)).toMatchObject({ projectId: null });
  const trusted = await Promise.all(spellings.map((path) => projects.trust(path)));
  const project = {
    id: trusted[0].id,
    path: root,
    name: 'A B & é',
    branch: 'trunk',
    noWorktrees: null,
    settings: DEFAULT_PROJECT_SETTINGS,
    confirmed: null,
    codexDigests: [],
  };
  expect(trusted).toEqual(spellings.map(() => project));
  expect(projects.list()).toEqual([project]);
  expect(await projects.inspect(`${root}/src`)).toMatchObject({ projectId: project.id });
  expect(onChange).toHaveBeenCalledOnce();
});

test.skipIf(process.platform === 'win32')(
  'a name that really ends in a space is kept',
  async () => {
    const { folder, projects } = await open();
    for (const name of ['app', 'app ']) mkdirSync(join(folder, name));
    expect((await projects.inspect(join(folder, 'app '))).name).toBe('app ');
  },
);

test('a bad path or id gets its cause and remedy', async () => {
  const { folder, projects } = await open();
  writeFiles(folder, { 'a.txt': '' });
  await expect(projects.trust(join(folder, 'gone'))).rejects.toThrow(
    `no folder at ${join(folder, 'gone')}. Check`,
  );
  await expect(projects.trust(join(folder, 'a.txt'))).rejects.toThrow(
    'is a file. Choose the folder',
  );
  await expect(projects.trust(' "" ')).rejects.toThrow('Enter the path');
  expect(() => projects.get('unknown')).toThrow('Open its folder again');
  expect(projects.list()).toEqual([]);
});

test('a folder that the repository around it does not track is a project of its own', async () => {
  const { folder, projects } = await open();
  const path = join(makeRepository(join(folder, 'dotfiles')), 'notes');
  writeFiles(path, { 'todo.md': '' });
  const { id } = await projects.trust(path);
  expect(projects.get(id)).toMatchObject({
    path,
    branch: null,
    noWorktrees: expect.stringContaining('not a git'),
  });
  commitFiles(path, {});
  await projects.refresh();
  expect(projects.get(id)).toMatchObject({
    path,
    noWorktrees: expect.stringContaining('now part of'),
  });
});

test('follows a folder from plain, to empty repository, to commit, to detached HEAD', async () => {
  const { folder, projects } = await open();
  const path = join(folder, 'app');
  mkdirSync(path);
  const { id, noWorktrees } = await projects.trust(path);
  expect(noWorktrees).toContain('not a git repository. Run `git init`');
  const after = async (change: () => unknown) => {
    change();
    await projects.refresh();
    return projects.get(id);
  };
  expect(await after(() => makeRepository(path, {}))).toMatchObject({
    branch: 'main',
    noWorktrees: expect.stringContaining('no commits yet'),
  });
  expect(await after(() => commitFiles(path, { HEAD: '' }))).toMatchObject({
    branch: 'main',
    noWorktrees: null,
  });
  expect(await after(() => git(path, 'switch', '--detach'))).toMatchObject({
    branch: null,
    noWorktrees: null,
  });
  expect((await after(() => rmSync(path, { recursive: true }))).noWorktrees).toContain(path);
});

test('without git, a folder still opens and says why it has no worktrees', async () => {
  const folder = makeRepository(scratchFolder());
  const { projects } = await open(folder, Promise.resolve({ PATH: folder }));
  expect((await projects.trust(folder)).noWorktrees).toContain('Git was not found');
});

test('inspecting runs nothing from the folder', async () => {
  const { folder, projects } = await open();
  const root = makeRepository(join(folder, 'app'), { 'src/a.js': '' });
  git(root, 'config', 'core.fsmonitor', 'touch ran; false');
  expect(await projects.inspect(join(root, 'src'))).toMatchObject({ path: root });
  expect(existsSync(join(root, 'ran'))).toBe(false);
  git(root, 'status');
  expect(existsSync(join(root, 'ran'))).toBe(true);
});

test('projects are back after a restart, before the environment is', async () => {
  const { folder, projects } = await open();
  const project = await projects.trust(makeRepository(join(folder, 'app')));
  expect((await open(folder, new Promise(() => {}))).projects.list()).toEqual([project]);
});
