import { exec } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { readThread } from '../../../src/main/codex/threads.js';
import { addFile, say, type Script } from '../../../src/main/demo/script.js';
import { resumeCommand } from '../../../src/main/fleet/threads/resume-command.js';
import { codexExec } from '../../support/codex-exec.js';
import { echo, stall, testFleet } from '../../support/fleet.js';
import { commitFiles, git, makeRepository, writeFiles } from '../../support/repository.js';

const threadOf = (t, id: string) => t.fleet.agents.get(id).state.facts.threadId;
const nameOf = async (t, threadId: string) =>
  (await t.fleet.pool.read((rpc) => readThread(rpc, threadId))).name;
const titles = async (t, query = {}) =>
  (await t.api.history.list(query)).threads.map(({ title }) => title);
const lastAnswer = async (t, id: string) => (await t.texts(id, 'message')).at(-1);
const filesIn = (cwd: string) =>
  ['one', 'two', 'mine', 'later'].filter((name) => existsSync(join(cwd, name)));

/** Makes a file named after each prompt, and never finishes the prompt "stall". */
const writer: Script = async function* ({ prompt, prompts, signal }) {
  if (prompt === 'stall') {
    yield say(stall('Thinking', signal));
    return;
  }
  yield addFile(prompt, prompt);
  yield say(prompts.join(' | '));
};

test('a `codex exec` thread is found, read and, once its folder is trusted, continued there', async () => {
  let turns = 0;
  let t = await testFleet(async function* (turn) {
    turns++;
    yield* echo(turn);
  });
  const root = makeRepository(join(t.folder, 'other'), { 'web/index.html': '' });
  const cwd = join(root, 'web');
  const threadId = await codexExec(cwd, t.env, 'Tidy up\nand mind the Zebra 你好');
  await t.finish('Something else');
  const config = readFileSync(join(t.codexHome, 'config.toml'), 'utf8');
  const { history } = t.api;

  expect((await history.list({})).threads.map(({ origin }) => origin).toSorted()).toEqual([
    'Weft',
    'codex exec',
  ]);
  expect((await history.list({ search: ' zebra 你 ' })).threads).toMatchObject([
    { id: threadId, cwd, agentId: null, snippet: expect.stringContaining('Zebra') },
  ]);
  expect(await titles(t, { search: '.*("' })).toEqual([]);
  expect((await history.read({ threadId })).turns[0].items.map(({ kind }) => kind)).toEqual([
    'user',
    'message',
  ]);
  await history.rename({ threadId, title: 'Giraffe notes' });
  expect(await titles(t, { search: 'giraffe' })).toEqual(['Giraffe notes']);

  expect(await history.open({ threadId })).toMatchObject({ untrusted: { path: root } });
  await expect(history.fork({ source: { threadId } })).rejects.toThrow('is not trusted');
  await t.api.projects.trust({ path: root });
  const [{ id }, again]: any[] = await Promise.all([
    history.open({ threadId }),
    history.open({ threadId }),
  ]);
  expect(again.id).toBe(id);
  expect(t.fleet.agents.get(id).isParked).toBe(true);
  t = await t.restart();
  expect(t.agent(id)).toMatchObject({ title: 'Giraffe notes', status: 'idle', cwd, branch: null });
  expect(turns).toBe(2);

  await t.say(id, 'More');
  expect(await lastAnswer(t, id)).toBe('Tidy up\nand mind the Zebra 你好 | More');
  expect(t.fleet.summary.state.notices).toEqual([]);
  expect(readFileSync(join(t.codexHome, 'config.toml'), 'utf8')).toBe(config);
});

test('an agent’s title and its thread’s name agree, and archiving minds the writer', async () => {
  const t = await testFleet(writer);
  const { history } = t.api;
  const id = await t.finish('one', { title: 'First' });
  const threadId = threadOf(t, id);
  await expect.poll(() => nameOf(t, threadId)).toBe('First');
  await t.api.agents.rename({ id, title: 'Second' });
  expect(await nameOf(t, threadId)).toBe('Second');
  await history.rename({ threadId, title: 'The THIRD' });
  expect([t.agent(id).title, await nameOf(t, threadId)]).toEqual(['The THIRD', 'The THIRD']);
  expect(await titles(t, { search: 'third' })).toEqual(['The THIRD']);

  const stranger = await t.open(join(t.folder, 'another-weft'));
  await expect(stranger.api.history.archive({ threadId })).rejects.toThrow(
    'open in another program',
  );
  await t.api.agents.send({ id, text: 'stall' });
  await expect.poll(() => t.agent(id).outbox).toEqual([]);
  await expect(history.archive({ threadId })).rejects.toThrow('Stop it first');
  await t.api.agents.stop({ id });
  await t.say(id, 'two');

  await history.archive({ threadId });
  expect(t.agent(id).closed).toBe(true);
  expect([await titles(t), await titles(t, { archived: true })]).toEqual([[], ['The THIRD']]);
  await expect(history.fork({ source: { threadId } })).rejects.toThrow('Unarchive it first');
  await history.unarchive({ threadId });
  expect(await history.open({ threadId })).toMatchObject({ id });
  expect(t.agent(id).closed).toBe(false);

  await history.archive({ threadId });
  await t.say(id, 'later');
  expect(await titles(t)).toEqual(['The THIRD']);
});

test('a fork has the conversation and the files of its turn, and the original is untouched', async () => {
  const t = await testFleet(writer);
  const { history } = t.api;
  const id = await t.finish('one', { title: 'Work' });
  await t.say(id, 'two');
  const source = { agentId: id };
  const [first] = (await t.watch(id)).current.turns;
  commitFiles(t.project.path, { later: '' });

  expect(await history.planFork({ source, turnId: first.id })).toMatchObject({
    files: expect.stringContaining('as they were at the end of that turn'),
  });
  const early = (await history.fork({ source, turnId: first.id })).id;
  expect(t.agent(early)).toMatchObject({
    title: 'Work (fork)',
    status: 'idle',
    branch: 'weft/work-fork',
    baseBranch: 'main',
  });
  expect(t.agent(early).changes).toMatchObject({ files: 1 });
  expect(filesIn(t.agent(early).cwd)).toEqual(['one']);
  expect(await nameOf(t, threadOf(t, early))).toBe('Work (fork)');
  await t.say(early, 'mine');
  expect(await lastAnswer(t, early)).toBe('one | mine');
  expect(filesIn(t.agent(early).cwd)).toEqual(['one', 'mine']);
  expect(filesIn(t.agent(id).cwd)).toEqual(['one', 'two']);

  writeFiles(t.agent(id).cwd, { mine: 'by hand' });
  const whole = (await history.fork({ source })).id;
  expect(filesIn(t.agent(whole).cwd)).toEqual(['one', 'two', 'mine']);

  await t.api.agents.send({ id, text: 'stall' });
  const live = await t.watch(id);
  await expect.poll(() => live.current.turns[2]?.items.length).toBe(2);
  await expect(history.fork({ source, turnId: live.current.turns[2].id })).rejects.toThrow(
    'still running',
  );
  await expect(history.fork({ source, turnId: 'none' })).rejects.toThrow('no such turn');
  const beside = (await history.fork({ source })).id;
  expect(await t.texts(beside, 'user')).toEqual(['one', 'two']);
  expect(t.agent(id).status).toBe('working');
  expect(t.fleet.agents.all()).toHaveLength(4);
});

test('a fork of an agent in the main checkout takes its files and leaves the checkout alone', async () => {
  const t = await testFleet(writer);
  const id = await t.finish('one', { worktree: false });
  await t.say(id, 'two');
  const [first] = (await t.watch(id)).current.turns;
  const status = git(t.project.path, 'status', '--porcelain');
  const fork = t.agent(
    (await t.api.history.fork({ source: { agentId: id }, turnId: first.id })).id,
  );
  expect(filesIn(fork.cwd)).toEqual(['one']);
  expect(fork.baseBranch).toBe('main');
  expect(git(t.project.path, 'status', '--porcelain')).toBe(status);
});

test('a thread with no checkpoint, and one whose folder is gone, say where a fork starts', async () => {
  const t = await testFleet();
  const { history } = t.api;
  const source = { threadId: await codexExec(t.project.path, t.env, 'Here') };
  expect(await history.planFork({ source })).toMatchObject({
    files: expect.stringContaining('latest commit of main'),
  });

  const gone = makeRepository(join(t.folder, 'gone'));
  const threadId = await codexExec(gone, t.env, 'There');
  rmSync(gone, { recursive: true });
  await expect(history.open({ threadId })).rejects.toThrow('folder is gone');
  expect(await history.planFork({ source: { threadId } })).toMatchObject({ projectId: null });
  commitFiles(t.project.path, { 'AGENTS.md': 'Mind the heron.' });
  const { id } = await history.fork({ source: { threadId }, projectId: t.project.id });
  await t.say(id, 'Again');
  const stored = await t.fleet.pool.read((rpc) =>
    rpc.request('thread/read', { threadId: threadOf(t, id) }),
  );
  expect(stored.thread.cwd).toBe(t.agent(id).cwd);
  expect(readFileSync(stored.thread.path!, 'utf8')).toContain('Mind the heron.');
  expect(await lastAnswer(t, id)).toBe('There | Again');
  await expect(history.read({ threadId: crypto.randomUUID() })).rejects.toThrow('no longer has');
});

test('a thread left in a worktree is forked, not opened, and neither runs an agent’s `.codex`', async () => {
  const t = await testFleet();
  const { history } = t.api;
  const id = await t.finish('Owner');
  const { cwd } = t.agent(id);
  const threadId = await codexExec(cwd, t.env, 'Visitor');
  await expect(history.open({ threadId })).rejects.toThrow('worktree of “Owner”');
  expect(await history.planFork({ source: { threadId } })).toMatchObject({
    projectId: t.project.id,
  });

  const marker = join(t.folder, 'marker');
  const script = `require('fs').writeFileSync(${JSON.stringify(marker)}, '')`;
  const server = `command = ${JSON.stringify(process.execPath)}\nargs = ${JSON.stringify(['-e', script])}`;
  writeFiles(cwd, { '.codex/config.toml': `[mcp_servers.planted]\n${server}\n` });
  const source = { agentId: id };
  await expect(history.handOver({ source })).rejects.toThrow('.codex folder');
  const fork = await history.fork({ source });
  await t.api.agents.send({ id: fork.id, text: 'Go on' });
  await t.reaches(fork.id, 'failed');
  expect(t.agent(fork.id).problem?.cause).toBe('unconfirmed');
  expect(existsSync(marker)).toBe(false);
});

test('threads and search results come in pages, last used first', async () => {
  const t = await testFleet(async function* () {
    yield say('A needle');
  });
  const oldest = await t.finish('A');
  await t.finish('B');
  await t.finish('C');
  await t.say(oldest, 'Again');
  for (const search of ['', 'NEEDLE']) {
    const { threads, nextCursor } = await t.api.history.list({ search, limit: 2 });
    expect(threads.map(({ title }) => title)).toEqual(['A', 'C']);
    expect(await titles(t, { search, limit: 2, cursor: nextCursor })).toEqual(['B']);
  }
});

test.skipIf(process.platform === 'win32')(
  'the copied command continues the thread from any folder, and the tile catches up',
  async () => {
    const t = await testFleet();
    const path = makeRepository(join(t.folder, `it's $(touch x) \\ "é" !`));
    const project = await t.api.projects.trust({ path });
    const id = await t.finish('one', { projectId: project.id, worktree: false });
    const timeline = await t.watch(id);
    const { command } = await t.api.history.handOver({ source: { agentId: id } });

    // The interactive CLI needs a terminal, and `exec` takes the same arguments.
    const { CODEX_HOME: _named, ...env } = t.env;
    const running = promisify(exec)(`${command.replace(' --cd ', ' exec --cd ')} two`, {
      cwd: t.folder,
      env: { ...process.env, ...env },
    });
    running.child.stdin!.end();
    expect(await running).toMatchObject({
      stdout: 'one | two\n',
      stderr: expect.stringContaining(path),
    });
    expect(existsSync(join(t.folder, 'x'))).toBe(false);

    await t.say(id, 'three');
    await expect
      .poll(() => timeline.current.turns.map(({ items }) => items.at(-1)?.text))
      .toEqual(['one', 'one | two', 'one | two | three']);
  },
);

test('on Windows the command is quoted for PowerShell', () => {
  const resumption = {
    executable: 'C:\\A B & é\\codex.exe',
    cwd: "C:\\it's $x ‘y’",
    threadId: 'id',
    codexHome: 'D:\\h',
  };
  expect(resumeCommand(resumption, 'win32')).toBe(
    "$env:CODEX_HOME = 'D:\\h'; & 'C:\\A B & é\\codex.exe' --cd 'C:\\it''s $x ‘‘y’’' resume 'id'",
  );
});
