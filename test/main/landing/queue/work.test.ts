import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bodyOf } from '../../../../src/main/landing/queue/message.js';
import { commitFiles, git, writeFiles } from '../../../support/repository.js';
import { hook, landingFleet, withLanding, lines, read } from './support.js';

test('only the agent’s own work lands, as one commit, and it can edit the same line again', async () => {
  const t = await landingFleet();
  const { root } = t;
  writeFiles(root, { 'b.txt': 'uncommitted', 'notes.txt': 'private' });
  const id = await t.worker('Work', { 'a.txt': lines({ 1: 'one' }) }, { copyUncommitted: true });
  commitFiles(t.agent(id).cwd, { 'new.txt': 'committed by the agent' });
  const stale = await t.api.landings.preview({ id });
  t.edit(id, { 'later.txt': '' });
  await expect(t.api.landings.land({ id, ...stale })).rejects.toThrow('files have changed');
  await expect(t.enqueue(id, { message: ' ' })).rejects.toThrow('Enter a commit message');

  await t.land(id, { message: '#12 is fixed\n\nBy hand.' });
  expect(git(root, 'show', '--format=%B', '--name-only')).toBe(
    '#12 is fixed\n\nBy hand.\n\n\na.txt\nlater.txt\nnew.txt',
  );
  expect((await t.api.removal.landed()).map(({ agentId }) => agentId)).toEqual([id]);
  await expect(t.enqueue(id)).rejects.toThrow('no changes to land');
  t.edit(id, { 'a.txt': lines({ 1: 'two' }) });
  expect(await t.land(id)).toMatchObject({ status: 'landed' });
  expect(git(root, 'rev-list', '--count', 'main')).toBe('3');
  expect(git(root, 'status', '--short')).toBe('M b.txt\n?? notes.txt');

  const shared = await t.finish('Shared', { worktree: false });
  await expect(t.enqueue(shared)).rejects.toThrow('nothing to land');
});

test('a conflict is handed over, markers never land, and a rewind does not undo the base', async () => {
  const t = await landingFleet({ '.gitattributes': '* text eol=crlf\n' });
  const { root } = t;
  const id = await t.worker('Work', { 'a.txt': lines({ 1: 'agent' }) });
  const { cwd } = t.agent(id);
  await t.say(id, 'Second turn');
  const tip = commitFiles(root, { 'a.txt': lines({ 1: 'user' }), 'c.txt': 'from\nthe base\n' });
  expect(await t.land(id)).toMatchObject({ cause: 'conflict', files: ['a.txt'] });

  await t.api.landings.handBack({ id });
  await t.reaches(id, 'done');
  expect((await t.texts(id, 'user')).at(-1)).toContain('- a.txt');
  expect(read(cwd, 'c.txt')).toBe('from\r\nthe base\r\n');
  expect(read(cwd, 'a.txt')).toMatch(/<{7} ours\r\nuser\r\n={7}\r\nagent\r\n>{7} theirs/);
  expect([await t.changed(id), git(cwd, 'status', '--short')]).toEqual([['a.txt'], 'M a.txt']);
  expect(await t.land(id, { skipCheck: true })).toMatchObject({
    cause: 'markers',
    files: ['a.txt'],
  });

  await t.api.review.rewind({ id, turn: 2 });
  expect([existsSync(join(cwd, 'c.txt')), await t.changed(id)]).toEqual([false, ['a.txt']]);
  expect(await t.land(id)).toMatchObject({ cause: 'conflict' });
  await t.api.review.undoRewind({ id });
  expect(t.tip()).toBe(tip);
  t.edit(id, { 'a.txt': lines({ 1: 'both' }) });
  expect(await t.land(id)).toMatchObject({ status: 'landed' });
  expect(git(root, 'show', '--format=', '--name-only')).toBe('a.txt');
});

test('an agent’s own merge counts, and a submodule that the base moved is not moved back', async () => {
  const t = await landingFleet();
  const { root } = t;
  const [merger, other] = [await t.worker('Merger', {}), await t.worker('Other', {})];
  commitFiles(t.agent(merger).cwd, { 'a.txt': 'agent' });
  commitFiles(t.agent(other).cwd, { 'b.txt': 'agent' });
  commitFiles(root, { 'a.txt': 'user', 'b.txt': 'user' });
  expect(() => git(t.agent(merger).cwd, 'merge', 'main')).toThrow('failed');
  commitFiles(t.agent(merger).cwd, { 'a.txt': 'both' });
  expect(await t.land(merger)).toMatchObject({ status: 'landed' });

  git(root, 'update-index', '--add', '--cacheinfo', `160000,${t.tip()},library`);
  git(root, 'commit', '--message', 'Add a submodule');
  await t.land(other);
  await t.api.landings.handBack({ id: other });
  await t.reaches(other, 'done');
  t.edit(other, { 'b.txt': 'both' });
  await t.land(other);
  expect(git(root, 'show', '--format=%s', '--name-only')).toBe('Other\n\nb.txt');
});

test('the main checkout’s hooks run and never the agent’s, and their tree is the one checked', async () => {
  const t = await landingFleet({ 'package.json': '{}' }, { check: 'grep -q FORMATTED a.txt' });
  const { root } = t;
  const format = 'sed s/rough/FORMATTED/ a.txt > tmp && mv tmp a.txt && git add a.txt';
  hook(root, 'hooks/pre-commit', `grep -q secret a.txt && echo No secrets && exit 1\n${format}`);
  commitFiles(root, {});
  git(root, 'config', 'core.hooksPath', 'hooks');
  const id = await t.worker('Work', { 'a.txt': 'secret\n', 'package.json': '{"name":"x"}' });
  expect((await t.api.landings.preview({ id })).scripts).toEqual([]);
  expect(await t.land(id)).toMatchObject({
    cause: 'commit',
    reason: expect.stringContaining('No secrets'),
  });

  const marker = join(t.folder, 'agent-hook-ran');
  hook(t.agent(id).cwd, 'hooks/pre-commit', `touch ${marker}\n${format}`);
  t.edit(id, { 'a.txt': 'rough\n', 'package.json': '{"scripts":{"postinstall":"x"}}' });
  expect((await t.api.landings.preview({ id })).scripts).toEqual([
    'hooks/pre-commit',
    'package.json',
  ]);
  expect(await t.land(id)).toMatchObject({ status: 'landed', check: 'passed' });
  expect([read(root, 'a.txt'), existsSync(marker)]).toEqual(['FORMATTED\n', false]);
  expect(await t.changed(id)).toEqual([]);
  t.edit(id, { 'a.txt': `${read(t.agent(id).cwd, 'a.txt').trim()} again\n` });
  expect(await t.land(id)).toMatchObject({ status: 'landed' });
});

test('the commit is signed as the user’s are, or does not land', async () => {
  const t = await landingFleet();
  const { root } = t;
  const signer = 'cat >/dev/null; printf "\\n[GNUPG:] SIG_CREATED \\n" >&2; echo "signed with $3"';
  hook(t.folder, 'signer', signer);
  writeFiles(t.folder, { 'on-main': '[commit]\ngpgSign\n[user]\nsigningKey = KEY\n' });
  git(root, 'config', 'includeIf.onbranch:main.path', join(t.folder, 'on-main'));
  git(root, 'config', 'gpg.program', 'false');
  const id = await t.worker('Work', { 'a.txt': 'work' });
  expect(await t.land(id, { message: 'Kept' })).toMatchObject({ cause: 'commit' });
  git(root, 'config', 'gpg.program', join(t.folder, 'signer'));
  await t.land(id);
  expect(git(root, 'cat-file', 'commit', 'main')).toMatch(/\ngpgsig signed with KEY\n\nKept$/);
});

test('the landing worktree stays warm, is set up again for a lockfile, and mends itself', async () => {
  const setup = 'cat yarn.lock >> "$WEFT_PROJECT_ROOT/setups.log"; cp yarn.lock installed.log';
  const check = 'cmp yarn.lock installed.log && cmp env.log "$WEFT_PROJECT_ROOT/env.log"';
  const t = await landingFleet(
    { '.gitignore': '*.log\n', 'yarn.lock': '1' },
    { setup, check, copy: ['env.log'] },
  );
  const { root } = t;
  writeFiles(root, { 'env.log': 'old' });
  const id = await t.worker('Work', {});
  rmSync(join(root, 'setups.log'));
  const setupsAfter = async (files: Record<string, string>) => {
    t.edit(id, files);
    expect(await t.land(id)).toMatchObject({ status: 'landed', check: 'passed' });
    return read(root, 'setups.log');
  };
  expect(await setupsAfter({ 'a.txt': 'one' })).toBe('1');
  writeFiles(root, { 'env.log': 'new' });
  expect(await setupsAfter({ 'a.txt': 'two' })).toBe('1');
  expect(await setupsAfter({ 'yarn.lock': '2' })).toBe('12');
  writeFiles(root, { '.git/worktrees/project-landing/index.lock': '' });
  expect(await setupsAfter({ 'a.txt': 'three' })).toBe('122');
});

test('an undo takes back what other agents were told because of that landing', async () => {
  const t = await landingFleet({}, { check: 'grep -q tidy a.txt || echo tidy >> a.txt' });
  const first = await t.worker('First', { 'a.txt': 'untouched' });
  const [twin, rival] = [
    await t.worker('Twin', { 'a.txt': 'tidy' }),
    await t.worker('Rival', { 'a.txt': 'other' }),
  ];
  expect(await t.land(first)).toMatchObject({ cause: 'check', files: ['a.txt'] });
  t.edit(first, { 'a.txt': 'tidy' });
  await t.land(first);
  expect(await t.land(twin)).toMatchObject({ status: 'landed', commit: null, canUndo: false });
  expect(await t.land(rival)).toMatchObject({ cause: 'conflict' });
  await t.api.landings.undo({ id: first });
  expect([first, twin, rival].map((id) => t.agent(id).landing)).toEqual([null, null, null]);
  expect(await t.changed(twin)).toEqual(['a.txt']);
});

test('work that counted as landed by an undone landing is unlanded when its agent is restored', async () => {
  const first = await landingFleet();
  const one = await first.worker('One', { 'a.txt': 'same' });
  const twin = await first.worker('Twin', { 'a.txt': 'same' });
  await first.land(one);
  expect(await first.land(twin)).toMatchObject({ status: 'landed', commit: null });
  await first.api.removal.remove({ id: twin });

  const t = withLanding(await first.restart());
  await t.api.landings.undo({ id: one });
  await t.api.removal.restore({ id: twin });
  expect(t.agent(twin).landing).toBeNull();
  expect(await t.changed(twin)).toEqual(['a.txt']);
});

test('a drafted body is the answer’s prose, wrapped', () => {
  const answer = `It now rounds **once** in [cart.js](/x/cart.js:3), for \`src/**/*.js\`. ${'word '.repeat(12)}\n\nUse it so:\n\n\`\`\`js\ncode\n\`\`\`\n\n| a |\n\nTwo things:\n\n- one\n- two`;
  expect(bodyOf(answer)).toBe(
    `It now rounds once in cart.js, for \`src/**/*.js\`. word word word word\n${'word '.repeat(8).trim()}\n\nTwo things:\n\n- one\n- two`,
  );
});
