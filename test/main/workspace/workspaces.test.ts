import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Workspaces, workspaceSchema } from '../../../src/main/workspace/workspaces.js';
import { DEFAULT_SETTINGS } from '../../../src/shared/settings.js';
import { commitFiles, git, makeRepository, writeFiles } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

function setUp(files?: Record<string, string>) {
  const folder = scratchFolder();
  const root = makeRepository(join(folder, 'A B & é'), files, 'trunk');
  const project = { id: 'p', path: root, name: 'shop', branch: 'trunk', noWorktrees: null };
  const workspaces = new Workspaces(join(folder, 'home'), Promise.resolve(process.env));
  const create = (options = {}, path = root) =>
    workspaces.create(
      { ...project, path },
      {
        agentId: randomUUID(),
        title: 'Fix it',
        choice: { worktree: true },
        settings: DEFAULT_SETTINGS,
        port: 20_000,
        ...options,
      },
    );
  const restore = (workspace: any) => workspaces.restore(project, workspace);
  return { folder, root, create, restore, worktrees: join(folder, 'home', 'worktrees', 'shop') };
}

test('a worktree starts at HEAD, on a branch of its own, and leaves the checkout alone', async () => {
  const { root, create, worktrees } = setUp({ HEAD: 'committed' });
  git(root, 'config', 'branch.autoSetupMerge', 'always');
  writeFiles(root, { HEAD: 'uncommitted' });
  const workspace = await create({ title: '--force "$(touch x)" \'now\'', agentId: 'abc' });
  expect(workspaceSchema.parse(workspace)).toEqual({
    cwd: join(worktrees, 'force-touch-x-abc'),
    branch: 'weft/force-touch-x',
    port: 20_000,
    base: { branch: 'trunk', commit: git(root, 'rev-parse', 'trunk') },
    start: git(root, 'rev-parse', 'trunk'),
    ownsBranch: true,
    isFork: false,
  });
  expect(git(workspace.cwd, 'status', '--short', '--branch')).toBe('## weft/force-touch-x');
  expect(readFileSync(join(workspace.cwd, 'HEAD'), 'utf8')).toBe('committed');
  expect(git(root, 'status', '--short', '--branch')).toBe('## trunk\n M HEAD');
});

test('eight at once, from two checkouts of one repository, share nothing', async () => {
  const { folder, root, create } = setUp();
  const linked = join(folder, 'linked');
  git(root, 'worktree', 'add', '-b', 'weft/fix-it', linked);
  const made = await Promise.all(
    Array.from({ length: 8 }, (_, at) => create({}, at % 2 ? linked : root)),
  );
  expect(new Set(made.map(({ branch }) => branch)).size).toBe(8);
  expect(made.map(({ cwd }) => git(cwd, 'branch', '--show-current'))).toEqual(
    made.map(({ branch }) => branch),
  );
});

test('works on a detached HEAD, and beside a branch named weft', async () => {
  const { root, create } = setUp();
  git(root, 'branch', 'weft');
  git(root, 'switch', '--detach');
  expect(await create()).toMatchObject({ branch: 'weft-fix-it', base: { branch: null } });
});

test('isolation is never dropped silently', async () => {
  const { root, create } = setUp({});
  await expect(create()).rejects.toThrow('no commits yet');
  expect(await create({ choice: { worktree: false } })).toEqual({
    cwd: root,
    branch: null,
    port: 20_000,
    base: null,
    start: null,
    ownsBranch: false,
    isFork: false,
  });
  commitFiles(root, { 'a.txt': '' });
  writeFiles(root, { 'untracked/b.txt': '' });
  await expect(create({}, join(root, 'untracked'))).rejects.toThrow('not a git repository');
  await expect(create({ choice: { worktree: false } }, join(root, 'gone'))).rejects.toThrow(
    'is gone',
  );
});

test.each([
  {
    fault: 'checkout hook',
    message: 'the hook says no',
    arrange: (root: string) =>
      writeFiles(
        root,
        { '.git/hooks/post-checkout': '#!/bin/sh\ntouch litter; echo the hook says no; exit 1' },
        0o755,
      ),
  },
  {
    fault: 'LFS filter',
    message: 'no-such-lfs',
    arrange: (root: string) => {
      git(root, 'config', 'filter.lfs.smudge', 'no-such-lfs');
      git(root, 'config', 'filter.lfs.required', 'true');
    },
  },
])("a failing $fault gives git's message and leaves nothing", async ({ arrange, message }) => {
  const { root, create, worktrees } = setUp({ '.gitattributes': '*.bin filter=lfs', 'a.bin': 'x' });
  arrange(root);
  await expect(create()).rejects.toThrow(message);
  expect(readdirSync(worktrees)).toEqual([]);
  expect(git(root, 'branch', '--format=%(refname:short)')).toBe('trunk');
  expect(git(root, 'worktree', 'list').split('\n')).toHaveLength(1);
});

test('a folder that is in the way is kept', async () => {
  const { create, worktrees } = setUp();
  writeFiles(worktrees, { 'fix-it-abc/work.txt': 'precious' });
  await expect(create({ agentId: 'abc' })).rejects.toThrow('already exists');
  expect(readdirSync(join(worktrees, 'fix-it-abc'))).toEqual(['work.txt']);
});

test("a deleted worktree comes back with its commits, and runs none of the agent's hooks", async () => {
  const { folder, root, create, restore, worktrees } = setUp();
  const workspace = await create();
  const hook = `#!/bin/sh\ntouch "${folder}/ran"`;
  writeFiles(workspace.cwd, { 'hooks/post-checkout': hook }, 0o755);
  const commit = commitFiles(workspace.cwd, {});
  git(root, 'config', 'core.hooksPath', join(workspace.cwd, 'hooks'));
  rmSync(worktrees, { recursive: true });

  await Promise.all([restore(workspace), restore(workspace)]);
  expect(git(workspace.cwd, 'rev-parse', 'HEAD')).toBe(commit);
  expect(git(workspace.cwd, 'status', '--short', '--branch')).toBe('## weft/fix-it');
  expect(existsSync(join(folder, 'ran'))).toBe(false);
});

test('restoring never overwrites files, and says when the branch is gone too', async () => {
  const { root, create, restore } = setUp();
  const workspace = await create();
  rmSync(join(workspace.cwd, '.git'));
  await expect(restore(workspace)).rejects.toThrow('not empty');
  expect(readdirSync(workspace.cwd)).toEqual(['README.md']);

  rmSync(workspace.cwd, { recursive: true });
  git(root, 'update-ref', '-d', 'refs/heads/weft/fix-it');
  await expect(restore(workspace)).rejects.toThrow('could not be restored from weft/fix-it');
  expect(existsSync(workspace.cwd)).toBe(false);
});
