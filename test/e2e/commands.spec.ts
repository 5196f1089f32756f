import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LINGER_MS } from '../../src/main/host/idle.js';
import { commandLineFile } from '../../src/main/host/locations.js';
import { addFile, refuse, run, say, type Script } from '../../src/main/demo/script.js';
import { descendantsOf } from '../support/processes.js';
import { commitFiles, makeRepository } from '../support/repository.js';
import { expect } from './support/fixtures.js';
import { gate, hostOf, isAlive, test } from './support/shell.js';

const HOSTILE = 'a\u001b]0;title\u0007b\u009b2Jc\u202ed';
const DISARMED = 'a<U+001B>]0;title<U+0007>b<U+009B>2Jc<U+202E>d';

const worker: Script = async function* ({ prompt, prompts }) {
  if (prompt === 'Fail') yield refuse(400, { message: 'No such luck.' });
  if (prompt === 'Sleep') yield run('sleep 4321');
  if (prompt.startsWith('Write ')) yield addFile(prompt.slice(6), 'Written.');
  yield say(prompt === 'Be hostile' ? HOSTILE : prompts.join(' | '));
};

test('a script runs, lists, messages, reads and waits for agents', async ({ newShell }) => {
  const { weft, start, succeed, json, repository } = await newShell(worker);
  const untrusted = await weft('run', 'Hello');
  expect(untrusted).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining('--trust') });
  commitFiles(repository, { 'weft.json': '{"setup": "echo ready > set-up.txt"}' });

  const first = await weft('run', '--trust', 'Write', 'é b.txt');
  expect(first).toMatchObject({ code: 0, stdout: 'Write é b.txt\n' });
  expect(first.stderr).toContain('Edit é b.txt +1 -0\n');
  const [row] = await json('ls');
  expect(row).toEqual({
    id: expect.any(String),
    title: 'Write é b.txt',
    status: 'done',
    cwd: expect.not.stringContaining(repository),
    branch: expect.stringMatching(/^weft\//),
  });
  expect(readFileSync(join(row.cwd, 'set-up.txt'), 'utf8')).toBe('ready\n');

  const prefix = row.id.slice(0, 4).toUpperCase();
  await succeed('send', prefix, 'Be hostile');
  expect(await succeed('wait', prefix)).toMatch(
    new RegExp(`^${row.id}  done +Write é b.txt  weft/`),
  );
  expect(await succeed('show', prefix)).toContain(`Turn 2: done\n> Be hostile\n${DISARMED}\n`);
  const shown = await succeed('show', prefix, '--json');
  expect(JSON.parse(shown).answer).toBe(HOSTILE);
  expect(shown).not.toMatch(/(?!\n)[\p{Cc}\p{Cf}]/u);

  const piped = start('run', '--read-only', '--no-worktree', '--json', '-');
  piped.process.stdin.end(Buffer.from('\ufeffFrom 書類\r\n', 'utf16le'));
  const result = JSON.parse((await piped.finished).stdout);
  expect(result).toMatchObject({ answer: 'From 書類', cwd: repository, branch: null });
  expect((await json('show', result.id)).access).toBe('read-only');

  const failed = await weft('run', 'Fail');
  expect(failed).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('No such luck') });

  writeFileSync(join(repository, 'weft.json'), '{"setup": "echo changed"}');
  const refusals = {
    'not confirmed: setup': ['run', 'Hello'],
    'The prompt is empty': ['run', ' '],
    "No agent's id starts with": ['stop', 'xyz'],
    'The id is empty': ['rm', ''],
  };
  for (const [message, args] of Object.entries(refusals)) {
    const stderr = expect.stringContaining(message);
    expect(await weft(...args)).toEqual({ code: 2, stdout: '', stderr });
  }
  expect(await json('ls')).toHaveLength(3);
});

test('Ctrl+C and `weft stop` end the processes, and the run exits with 1', async ({ newShell }) => {
  const shell = await newShell(worker);
  for (const way of ['Ctrl+C', 'stop']) {
    const running = shell.start('run', '--trust', 'Sleep');
    await expect.poll(() => running.output.stderr).toContain('$ sleep 4321');
    const host = (await hostOf(shell))!;
    const sleepers = () => descendantsOf(host).filter(({ command }) => command === 'sleep 4321');
    await expect.poll(sleepers).toHaveLength(1);
    const [{ pid }] = sleepers();
    const id = /^Agent (\w+)/.exec(running.output.stderr)![1]!;

    if (way === 'stop') expect((await shell.json('stop', id)).status).toBe('stopped');
    else running.process.kill('SIGINT');

    expect(await running.finished).toMatchObject({ code: 1, stdout: '' });
    expect(isAlive(pid)).toBe(false);
    expect((await shell.weft('wait', id)).code).toBe(1);
  }
});

test('racing commands share a host, which works unattended and then exits', async ({
  newShell,
}) => {
  const { open, opened } = gate();
  const heard: string[] = [];
  const shell = await newShell(async function* ({ prompt }) {
    heard.push(prompt);
    await opened;
    yield say(`Heard ${prompt}`);
  });
  const ids = await Promise.all(['A', 'B', 'C'].map((prompt) => shell.detach(prompt)));
  expect((await shell.json('ls')).map(({ id }) => id).toSorted()).toEqual(ids.toSorted());
  await shell.succeed('send', ids[0]!, 'Queued');
  const host = (await hostOf(shell))!;

  // What is shown here is that nothing happens in the time after which an idle host exits.
  await sleep(LINGER_MS + 500);
  expect(heard).not.toContain('Queued');
  open();

  await expect.poll(() => isAlive(host), { intervals: [100] }).toBe(false);
  expect(heard.toSorted()).toEqual(['A', 'B', 'C', 'Queued']);
  expect(await shell.json('show', ids[0]!)).toMatchObject({ answer: 'Heard Queued', outbox: [] });

  const server = shell.start('serve');
  expect((await fetch(await server.url())).status).toBe(200);
  await expect.poll(() => server.output.stderr).toContain('Weft runs in the background');
});

test('a run whose host is killed says so', async ({ newShell }) => {
  const shell = await newShell(worker);
  const running = shell.start('run', '--trust', 'Sleep');
  await expect.poll(() => running.output.stderr).toContain('$ sleep 4321');
  process.kill((await hostOf(shell))!, 'SIGKILL');
  const stderr = expect.stringContaining('Weft quit while this command ran');
  expect(await running.finished).toEqual({ code: 1, stdout: '', stderr });
  expect(await shell.json('ls')).toMatchObject([{ status: 'interrupted' }]);
});

test('doctor finds what is wrong, and quotes no secret', async ({ newShell }) => {
  const { weft, json, env, home } = await newShell(worker);
  const findings = await json('doctor');
  expect(findings).toContainEqual({ name: 'Sandbox', ok: true, detail: 'runs a command' });
  expect(findings[0].detail).toContain(home);
  expect(JSON.stringify(findings)).not.toMatch(/example\.invalid|unsigned|made-up/);

  writeFileSync(join(env.CODEX_HOME!, 'config.toml'), 'mcp_servers = "sk-secret"');
  const broken = await weft('doctor');
  expect(broken).toMatchObject({ code: 1, stdout: expect.stringMatching(/FAIL +Account/) });
  expect(broken.stdout + broken.stderr).not.toContain('sk-secret');
});

test('work is read as a patch, rewound, removed and restored', async ({ newShell }) => {
  const { weft, succeed, json, onTerminal, repository, env } = await newShell(worker);
  const { id, cwd } = await json('run', '--trust', 'Write one.txt');
  await succeed('send', id, 'Write two.txt');
  await succeed('wait', id);

  // It ends in a letter of Latin-1.
  const raw = Buffer.concat([Buffer.from(`${HOSTILE}\r\n`), Buffer.from('é\n', 'latin1')]);
  writeFileSync(join(cwd, 'raw.txt'), raw);
  execFileSync('git', ['apply'], {
    cwd: repository,
    input: execFileSync(process.execPath, [commandLineFile(), 'diff', id], { env }),
    stdio: 'pipe',
  });
  expect(readFileSync(join(repository, 'raw.txt'))).toEqual(raw);
  await onTerminal('diff', id).shows(`\u001b[32m+${DISARMED}`);
  expect((await succeed('diff', id, '--turn', '1')).match(/^diff .*/gm)).toEqual([
    'diff --git a/one.txt b/one.txt',
  ]);

  expect(await weft('rewind', id, '3')).toMatchObject({ code: 1, stdout: '' });
  expect(await json('rewind', id, '2')).toMatchObject({ id, restored: 2 });
  expect(existsSync(join(cwd, 'two.txt'))).toBe(false);
  expect((await json('show', id)).turns).toHaveLength(1);
  await succeed('rewind', id, '--undo');
  expect(existsSync(join(cwd, 'raw.txt'))).toBe(true);

  makeRepository(join(cwd, 'nested'));
  expect(await weft('rm', id)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--force'),
  });
  const declined = onTerminal('rm', id);
  await declined.answer('Remove it? [y/N]', 'n');
  expect(await declined.exitCode).toBe(1);
  expect(existsSync(join(cwd, 'nested/.git'))).toBe(true);

  const removal = await weft('rm', id, '--force');
  expect(removal).toMatchObject({ code: 0, stderr: expect.stringContaining('kept for a restore') });
  expect(existsSync(cwd)).toBe(false);
  expect(await json('ls')).toEqual([]);
  expect(await succeed('ls', '--all')).toContain('(removed)');
  await succeed('restore', id);
  expect(readFileSync(join(cwd, 'one.txt'), 'utf8')).toBe('Written.\n');
});

test('`weft send --steer` joins the running turn', async ({ newShell }) => {
  const [started, released] = [gate(), gate()];
  const shell = await newShell(async function* ({ prompt }) {
    started.open();
    await released.opened;
    yield say(`Heard ${prompt}`);
  });
  const id = await shell.detach('First');
  await started.opened;
  await shell.succeed('send', id, '--steer', 'Now');
  released.open();
  await shell.succeed('wait', id);
  expect(await shell.json('show', id)).toMatchObject({
    answer: 'Heard Now',
    turns: [{ state: 'done' }],
  });
});
