import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listChanges, readHunks } from '../../../src/main/git/diff.js';
import { Git } from '../../../src/main/git/git.js';
import { Snapshots } from '../../../src/main/git/snapshots.js';
import { commitFiles, git, makeRepository, writeFiles } from '../../support/repository.js';
import { isolatedEnv, makeScratch } from '../../support/scratch.js';
import { readFolder } from './read-folder.js';

function setUp(files, prepare = (_root: string) => {}) {
  const { path: scratch, remove } = makeScratch();
  onTestFinished(remove);
  const root = makeRepository(join(scratch, 'project'), files);
  prepare(root);
  const folder = join(scratch, 'work tree');
  git(root, 'worktree', 'add', '-b', 'agent', folder);
  const env = { ...process.env, ...isolatedEnv, PATH: `${scratch}/bin:${process.env.PATH}` };
  const place = { root, folder, privateFolder: join(scratch, 'private') };
  const snapshots = new Snapshots(new Git(Promise.resolve(env)), place);
  const at = (path: string) => join(folder, path);
  const names = (tree: string) => git(root, 'ls-tree', '-r', '--name-only', tree).split('\n');
  const changed = async () => {
    const range = { from: git(root, 'rev-parse', 'agent'), to: (await snapshots.take()).tree };
    return listChanges(await snapshots.checkout(), range);
  };
  return { scratch, root, folder, snapshots, at, names, changed };
}

test('restores bytes, modes, links and odd names in both directions', async () => {
  const { root, folder, snapshots, at } = setUp({
    '.gitattributes': '* text=auto\n*.id ident\n',
    'a.txt': 'one\n',
    'to-folder': 'file\n',
    'to-link/inner': 'inner\n',
    'run.sh': 'true\n',
  });
  writeFiles(folder, { 'a.txt': 'one\r\nmixed\n', 'x.id': '$Id: kept $\n', secret: 'old' });
  fs.chmodSync(at('secret'), 0o600);
  const [first, firstFiles] = [await snapshots.take(), readFolder(folder)];

  fs.rmSync(at('to-folder'));
  fs.rmSync(at('to-link'), { recursive: true });
  fs.symlinkSync(root, at('to-link'));
  fs.chmodSync(at('run.sh'), 0o755);
  const odd = ['書類/é b.md', 'a"b', 'line\nbreak', '-rf', ':(top)*', 'to-folder/inner'];
  writeFiles(folder, { ...Object.fromEntries(odd.map((name) => [name, 'x\r\n'])), secret: 'new' });
  // macOS refuses a name that is not UTF-8.
  if (process.platform === 'linux')
    fs.writeFileSync(Buffer.from(`${folder}/caf\xe9`, 'latin1'), Buffer.from([0, 255]));
  const [second, secondFiles] = [await snapshots.take(), readFolder(folder)];

  await snapshots.restore(first.exact);
  expect(readFolder(folder)).toEqual(firstFiles);
  expect(await snapshots.take()).toEqual(first);
  await snapshots.restore(second.exact);
  expect(readFolder(folder)).toEqual(secondFiles);
  expect(git(root, 'status', '--porcelain')).toBe('');
  git(folder, 'add', '--all');
  expect(git(folder, 'write-tree')).toBe(second.tree);
});

test('leaves the index, stash and branches alone, and survives garbage collection', async () => {
  const { root, folder, snapshots } = setUp({ 'a.txt': 'one\n' });
  writeFiles(folder, { 'a.txt': 'staged\n' });
  git(folder, 'add', 'a.txt');
  const state = () => [
    fs.readFileSync(join(root, '.git/worktrees/work-tree/index')),
    git(root, 'for-each-ref', 'refs/heads', 'refs/stash'),
  ];
  const before = state();
  writeFiles(folder, { 'a.txt': 'kept\n' });
  const kept = await snapshots.take();
  await snapshots.keep('agent', kept);
  writeFiles(folder, { 'a.txt': 'lost\n' });
  git(root, 'gc', '--prune=now', '--quiet');
  await snapshots.restore(kept.exact);
  expect(fs.readFileSync(join(folder, 'a.txt'), 'utf8')).toBe('kept\n');
  expect(state()).toEqual(before);
});

test('runs no hook, filter or setting that an agent could have written', async () => {
  const { scratch, root, folder, snapshots, at, changed } = setUp({ 'a.txt': 'one\n' });
  const marker = join(scratch, 'ran');
  const script = `#!/bin/sh\ntouch '${marker}'\ncat\n`;
  const hooks = ['post-index-change', 'reference-transaction', 'post-checkout', 'tool'];
  writeFiles(folder, Object.fromEntries(hooks.map((name) => [`hooks/${name}`, script])), 0o755);
  for (const nested of ['empty', 'full', 'decoy']) makeRepository(at(nested), {});
  commitFiles(at('full'), { 'inner.txt': 'inner\n' });
  const keys = ['core.fsmonitor', 'filter.x.clean', 'filter.x.smudge', 'diff.x.textconv'];
  for (const repository of [root, at('full'), at('decoy')]) {
    for (const key of keys) git(repository, 'config', key, at('hooks/tool'));
    git(repository, 'config', 'core.hooksPath', at('hooks'));
  }
  writeFiles(folder, { '.git': `gitdir: ${at('decoy/.git')}\n` });
  const first = await snapshots.take();
  writeFiles(folder, { '.gitattributes': '* filter=x diff=x -diff\n', 'a.txt': 'two\n' });
  expect(await changed()).toContainEqual(expect.objectContaining({ path: 'a.txt', added: 1 }));
  await snapshots.keep('agent', first);
  await snapshots.restore(first.exact);
  expect(fs.readFileSync(at('a.txt'), 'utf8')).toBe('one\n');
  expect(fs.existsSync(at('full/inner.txt')) && fs.existsSync(at('empty/.git'))).toBe(true);
  expect(fs.existsSync(marker)).toBe(false);
});

test('a CRLF checkout differs only in the lines that were edited', async () => {
  const files = { 'a.txt': 'one\ntwo\nthree\n', 'b.txt': 'same\n' };
  const { folder, changed } = setUp(files, (root) => git(root, 'config', 'core.autocrlf', 'true'));
  expect(await changed()).toEqual([]);
  writeFiles(folder, { 'a.txt': 'one\r\n2\r\nthree\r\n' });
  expect(await changed()).toMatchObject([{ path: 'a.txt', added: 1, removed: 1 }]);
  writeFiles(folder, { 'c.txt': 'new\r\n' });
  expect((await changed()).map(({ path }) => path)).toEqual(['a.txt', 'c.txt']);
});

test("makes pointers with the user's own Git LFS filter", async () => {
  const { scratch, root, folder, snapshots } = setUp({ '.gitattributes': '*.bin filter=lfs\n' });
  writeFiles(scratch, { 'bin/git-lfs': '#!/bin/sh\ncat >/dev/null\necho pointer\n' }, 0o755);
  git(root, 'config', 'filter.lfs.clean', 'git-lfs clean -- %f');
  writeFiles(folder, { 'model.bin': 'weights' });
  const { exact, tree } = await snapshots.take();
  expect(git(root, 'show', `${exact}:model.bin`)).toBe('weights');
  expect(git(root, 'show', `${tree}:model.bin`)).toBe('pointer');
});

test('a file under another filter is unchanged until it is written', async () => {
  const { folder, changed } = setUp({ '.gitattributes': '*.key filter=rot13\n' }, (root) => {
    for (const way of ['clean', 'smudge'])
      git(root, 'config', `filter.rot13.${way}`, 'tr a-z n-za-m');
    commitFiles(root, { 'a.key': 'secret\n', 'b.key': 'secret\n' });
  });
  writeFiles(folder, { 'b.key': 'SECRET\n' });
  expect(await changed()).toMatchObject([{ path: 'b.key' }]);
});

test('follows the ignore rules as they change, and loses no ignored file', async () => {
  const { folder, snapshots, at, names } = setUp({ 'tracked.log': 'x' }, (root) =>
    commitFiles(root, { '.gitignore': '.env\n*.log\n' }),
  );
  writeFiles(folder, { '.env': 'KEY=1', 'dist/out.js': 'x', notes: 'first' });
  const first = await snapshots.take();
  expect(names(first.exact)).toEqual(['.gitignore', 'dist/out.js', 'notes', 'tracked.log']);
  writeFiles(folder, { '.gitignore': 'dist\nnotes\n', notes: 'second' });
  expect(names((await snapshots.take()).exact)).toEqual(['.env', '.gitignore', 'tracked.log']);

  let saved;
  await snapshots.restore(first.exact, { beforeWriting: async (files) => void (saved = files) });
  expect(fs.readFileSync(at('.env'), 'utf8')).toBe('KEY=1');
  expect(fs.readFileSync(at('notes'), 'utf8')).toBe('first');
  await snapshots.restore(saved.exact);
  expect(fs.readFileSync(at('notes'), 'utf8')).toBe('second');
});

test('refuses to put a file over a folder that holds something it has no copy of', async () => {
  const { folder, snapshots, at } = setUp({ '.gitignore': '*.db\n', data: 'file' });
  const first = await snapshots.take();
  fs.rmSync(at('data'));
  writeFiles(folder, { 'data/app.db': 'rows', 'new.txt': 'x' });
  await expect(snapshots.restore(first.exact)).rejects.toThrow('data/app.db is in the way');
  expect(fs.existsSync(at('new.txt'))).toBe(true);
});

test('a submodule stays as committed, and a file that became a repository is gone', async () => {
  const { folder, snapshots, at, changed } = setUp({ 'was-file': 'x' }, (root) => {
    makeRepository(join(root, 'module'));
    commitFiles(root, {});
  });
  const first = await snapshots.take();
  makeRepository(at('module'), { 'inner.txt': 'x' });
  fs.rmSync(at('was-file'));
  makeRepository(at('was-file'));
  expect(await changed()).toMatchObject([{ path: 'was-file', change: 'delete' }]);
  await expect(snapshots.restore(first.exact)).rejects.toThrow('in the way');
  expect(Object.keys(readFolder(folder))).toContain('/module/inner.txt');
});

test('works in a repository with no commit yet', async () => {
  const { scratch } = setUp({ a: 'a' });
  const root = makeRepository(join(scratch, 'new'), {});
  const runner = new Git(Promise.resolve({ ...process.env, ...isolatedEnv }));
  const snapshots = new Snapshots(runner, {
    root,
    folder: root,
    privateFolder: join(scratch, 'own'),
  });
  const empty = await snapshots.take();
  await snapshots.keep('agent', empty);
  writeFiles(root, { 'src/a.txt': 'x' });
  await snapshots.restore(empty.exact);
  expect(readFolder(root)).toEqual({});
});

test('files outside a sparse checkout are not deletions', async () => {
  const { root, folder, changed } = setUp({ 'in/a': 'a', 'out/b': 'b' });
  git(folder, 'sparse-checkout', 'set', 'in');
  writeFiles(folder, { 'in/a': 'changed' });
  expect((await changed()).map(({ path }) => path)).toEqual(['in/a']);
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test('lists true names, renames, binaries, modes and type changes, each with its hunks', async () => {
  const text = 'one\ntwo\nthree\nfour\nfive\n';
  const { root, folder, snapshots, at, changed } = setUp({
    old: text,
    link: 'file\n',
    'run.sh': 'x\n',
  });
  fs.rmSync(at('old'));
  fs.rmSync(at('link'));
  fs.symlinkSync('target', at('link'));
  fs.chmodSync(at('run.sh'), 0o755);
  writeFiles(folder, {
    '書類/é "b".md': `${text}diff --git a b\n`,
    'image.png': '\0\0',
    'yarn.lock': 'x\n',
  });
  const files = await changed();
  expect(files).toMatchObject([
    { path: 'image.png', change: 'add', plain: 'binary' },
    { path: 'link', mode: { to: '120000' } },
    { path: 'run.sh', plain: 'same-text', mode: { from: '100644', to: '100755' } },
    { path: 'yarn.lock', generated: true, added: 1 },
    { path: '書類/é "b".md', movedFrom: 'old', added: 1, removed: 0 },
  ]);
  const range = { from: git(root, 'rev-parse', 'agent'), to: (await snapshots.take()).tree };
  expect(await readHunks(await snapshots.checkout(), range, files)).toEqual([
    '',
    expect.stringMatching(/-file\n@@.*\n\+target/),
    '',
    '@@ -0,0 +1 @@\n+x\n',
    expect.stringContaining(' five\n+diff --git a b\n'),
  ]);
});

test('a damaged private index is made again', async () => {
  const { scratch, folder, snapshots, names } = setUp({ 'a.txt': 'a\n' });
  await snapshots.take();
  const shared = fs
    .readdirSync(join(scratch, 'private'))
    .filter((name) => name.startsWith('shared'));
  expect(shared).not.toEqual([]);
  for (const name of shared) fs.truncateSync(join(scratch, 'private', name));
  writeFiles(folder, { 'b.txt': 'b\n' });
  expect(names((await snapshots.take()).tree)).toEqual(['a.txt', 'b.txt']);
});
