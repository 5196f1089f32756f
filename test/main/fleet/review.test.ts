import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addFile, patch, run, type Script, say } from '../../../src/main/demo/script.js';
import { gate, stall, testFleet } from '../../support/fleet.js';
import { git, writeFiles } from '../../support/repository.js';
import { readFolder } from '../git/read-folder.js';

const files = { 'a.txt': 'one\n', 'b.txt': 'two\n' };

/** Runs the prompt as a command, then shows the thread's context. */
const shell: Script = async function* ({ prompt, prompts }) {
  yield run(prompt);
  yield say(prompts.join(' | '));
};

const read = (folder: string, name: string) => readFileSync(join(folder, name), 'utf8');

test('counts and patches follow turns, edits by hand and a restart', async () => {
  const first = await testFleet(shell, { files });
  const trees: string[] = [];
  first.fleet.review.on('tree', (_agent, tree) => trees.push(tree));
  const id = await first.finish('echo more >> a.txt');
  await first.say(id, 'rm b.txt');
  await expect
    .poll(() => first.agent(id).changes)
    .toMatchObject({ files: 2, added: 1, removed: 1 });
  expect(await first.api.review.patch({ id, turn: 1 })).toMatch(
    /^diff --git a\/a.txt[^]*\+more\n$/,
  );
  expect(await first.api.review.patch({ id, turn: 2 })).toMatch(/^diff --git a\/b.txt[^]*-two\n$/);
  await expect(first.api.review.patch({ id, turn: 3 })).rejects.toThrow('no turn 3');

  const { cwd } = first.agent(id);
  writeFiles(cwd, { 'c.txt': 'by hand\n', '.gitattributes': 'c.txt linguist-generated\n' });
  const changes = await first.api.review.changes({ id });
  expect(changes.files.at(-1)).toMatchObject({ path: 'c.txt', generated: true });
  expect(changes.turns.map(({ title }) => title)).toEqual(['echo more >> a.txt', 'rm b.txt']);
  expect(trees.at(-1)).toBe(changes.range.to);

  const second = await first.restart();
  expect(second.agent(id).changes).toMatchObject({ files: 4, added: 3, removed: 1 });
  rmSync(cwd, { recursive: true });
  expect(await second.api.review.patch({ id })).toContain('+by hand');
  await expect(second.api.review.rewind({ id, turn: 1 })).rejects.toThrow('workspace is gone');
});

test('rewinds stack, keep the draft, and are undone in turn after a restart', async () => {
  const first = await testFleet(shell, { files });
  const id = await first.finish('echo 1 > a.txt');
  const { cwd } = first.agent(id);
  await first.say(id, 'echo 2 > a.txt');
  await first.say(id, 'rm b.txt');
  const latest = readFolder(cwd);
  await first.api.fleet.saveDraft({ key: id, text: 'typed' });

  expect(await first.api.review.rewind({ id, turn: 3 })).toEqual({ restored: 1, kept: [] });
  await first.api.review.rewind({ id, turn: 2 });
  expect(read(cwd, 'a.txt')).toBe('1\n');
  await first.api.review.rewind({ id, turn: 1 });
  expect(git(cwd, 'status', '--porcelain')).toBe('');
  expect(first.agent(id)).toMatchObject({ status: 'idle', changes: { files: 0 } });
  expect(first.fleet.summary.state.drafts[id]).toBe(
    'echo 1 > a.txt\n\necho 2 > a.txt\n\nrm b.txt\n\ntyped',
  );

  const second = await first.restart();
  const { api, fleet, agent, texts } = second;
  while (agent(id).rewound) await api.review.undoRewind({ id });
  expect(readFolder(cwd)).toEqual(latest);
  expect(fleet.summary.state.drafts[id]).toBe('typed');
  expect(await texts(id, 'user')).toHaveLength(3);

  await api.review.rewind({ id, turn: 2 });
  await second.say(id, 'true');
  expect((await texts(id, 'message')).at(-1)).toBe('echo 1 > a.txt | true');
  await expect(api.review.undoRewind({ id })).rejects.toThrow('no rewind to undo');
});

test('an undo keeps an edit made since, and a discard gives back the checkout’s line endings', async () => {
  const crlf = { ...files, '.gitattributes': 'a.txt text eol=crlf\n' };
  const weft = await testFleet(shell, { files: crlf });
  const { api, agent } = weft;
  const id = await weft.finish('echo x > a.txt; mv b.txt moved.txt');
  const { cwd } = agent(id);
  await api.review.discard({ id, path: 'a.txt' });
  await api.review.discard({ id, path: 'moved.txt', movedFrom: 'b.txt' });
  expect([read(cwd, 'a.txt'), read(cwd, 'b.txt')]).toEqual(['one\r\n', 'two\n']);
  expect(agent(id).changes?.files).toBe(0);
  await expect(api.review.discard({ id, path: '../project/a.txt' })).rejects.toThrow('no changes');
  await api.review.undoDiscard({ id });
  await api.review.undoDiscard({ id });
  expect([read(cwd, 'a.txt'), read(cwd, 'moved.txt')]).toEqual(['x\n', 'two\n']);

  await api.review.rewind({ id, turn: 1 });
  writeFiles(cwd, { 'a.txt': 'mine\n' });
  expect(await api.review.undoRewind({ id })).toEqual({ restored: 2, kept: ['a.txt'] });
  expect(read(cwd, 'a.txt')).toBe('mine\n');
});

test('in a shared checkout, a rewind leaves whatever the user or another agent changed', async () => {
  const [paused, resume] = [gate(), gate()];
  const script: Script = async function* ({ prompt }) {
    if (prompt === 'other') {
      yield addFile('other.txt', 'other');
      return;
    }
    // It writes only once it has been reported as running, however slow the machine is.
    yield run('until [ -e ../go ]; do sleep 0.02; done; echo own | tee by-command.txt picked.txt');
    yield addFile('by-patch.txt', 'own');
    yield addFile('later.txt', 'own');
    yield patch('*** Update File: by-patch.txt\n@@\n-own\n+again\n*** Delete File: gone.txt');
    yield patch('*** Update File: old.txt\n*** Move to: moved.txt\n@@\n c\n-d\n+D');
    paused.open();
    await resume.opened;
    yield patch('*** Update File: b.txt\n@@\n-two\n+2\n*** Update File: new.txt\n@@\n-x\n+y');
    yield say('Done');
  };
  const patched = { 'gone.txt': 'x\r\ny', 'old.txt': 'a\nb\nc\nd\ne\nf\n' };
  const weft = await testFleet(script, { files: { ...files, ...patched } });
  const { api, project, start, reaches } = weft;
  const { path } = project;
  writeFiles(path, { 'earlier.txt': 'mine\n' });
  const id = await start('work', { worktree: false });
  const timeline = await weft.watch(id);
  await expect.poll(() => timeline.current.turns[0]?.items.at(-1)?.kind).toBe('command');
  writeFiles(path, { 'during.txt': 'mine\n', '../go': '' });
  await paused.opened;
  await expect(api.review.rewind({ id, turn: 1 })).rejects.toThrow('at work');
  await weft.finish('other', { worktree: false });
  writeFiles(path, {
    'a.txt': 'mine\n',
    'b.txt': 'two\n1\n2\n3\n4\n5\nmine\n',
    'new.txt': 'x\nmine\n',
  });
  resume.open();
  await reaches(id, 'done');
  const patchText = await api.review.patch({ id });
  expect(patchText).toContain('by-command.txt');
  expect(patchText).not.toMatch(/earlier\.txt|other\.txt/);
  writeFiles(path, { 'later.txt': 'mine\n' });

  await api.review.discard({ id, path: 'picked.txt', movedFrom: null });
  expect(existsSync(join(path, 'picked.txt'))).toBe(false);

  const { kept } = await api.review.rewind({ id, turn: 1 });
  const mine = ['a.txt', 'b.txt', 'during.txt', 'later.txt', 'new.txt'];
  expect(kept).toEqual(expect.arrayContaining([...mine, 'by-command.txt']));
  for (const name of [...mine, 'earlier.txt']) expect(read(path, name)).toContain('mine');
  for (const [name, text] of Object.entries(patched)) expect(read(path, name)).toBe(text);
  const names = ['other.txt', 'by-command.txt', 'by-patch.txt', 'moved.txt'];
  expect(names.filter((name) => existsSync(join(path, name)))).toEqual(names.slice(0, 2));
  await api.review.undoRewind({ id });
  expect(names.filter((name) => existsSync(join(path, name)))).toEqual(names);
});

test('an agent in a folder with no repository works, and review says what it lacks', async () => {
  const weft = await testFleet(shell);
  const { api, fleet, project } = weft;
  rmSync(join(project.path, '.git'), { recursive: true });
  const id = await weft.finish('touch made', { worktree: false });
  await expect(api.review.changes({ id })).rejects.toThrow('git init');
  expect(fleet.summary.state.notices).toEqual([]);
});

test('a turn that a crash left open is counted at the next start', async () => {
  const waiting = gate();
  const first = await testFleet(async function* ({ signal }) {
    waiting.open();
    yield say(stall('Working', signal));
  });
  const id = await first.start('work');
  await waiting.opened;
  await expect.poll(() => first.fleet.review.latest(first.fleet.agents.get(id))).not.toBeNull();
  await first.fleet.store.flush();
  const copy = `${first.home}-at-crash`;
  cpSync(join(first.home, 'state'), join(copy, 'state'), { recursive: true });
  writeFiles(first.agent(id).cwd, { 'unseen.txt': 'x\n' });
  await first.fleet.close();

  const second = await first.open(copy);
  await expect.poll(() => second.agent(id).changes).toMatchObject({ files: 1, added: 1 });
  expect(await second.api.review.rewind({ id, turn: 1 })).toEqual({ restored: 1, kept: [] });
});
