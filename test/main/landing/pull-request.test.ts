import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ciOf } from '../../../src/main/landing/pull-request/ci.js';
import { compareUrl, forgeOf } from '../../../src/main/landing/pull-request/forge.js';
import { Gh, NoGhError } from '../../../src/main/landing/pull-request/gh.js';
import { echo, testFleet } from '../../support/fleet.js';
import { makeForge } from '../../support/forge.js';
import { commitFiles, git, writeFiles } from '../../support/repository.js';
import { scratchFolder } from '../../support/scripted-codex.js';

const BRANCH = 'weft/task';

async function withForge() {
  const forge = makeForge(scratchFolder());
  for (const [name, value] of Object.entries(forge.env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const weft = await testFleet(echo, { files: { 'a.txt': 'a\n', 'b.txt': 'b\n' } });
  const { api, agent } = weft;
  const root = weft.project.path;
  forge.connect(root);
  async function edit(id: string, files: Record<string, string>) {
    writeFiles(agent(id).cwd, files);
    await api.review.refresh({ id });
  }
  async function push(id: string, files = {}, options = {}) {
    await edit(id, files);
    await api.pullRequests.push({ id, ...(await api.pullRequests.preview({ id })), ...options });
  }
  async function refreshed(id: string) {
    await api.pullRequests.refresh({ id });
    return agent(id).pullRequest;
  }
  const landed = async () => (await api.removal.landed()).map(({ agentId }) => agentId);
  const filesOf = (branch = BRANCH) =>
    forge.git('diff', '--name-only', `main...${branch}`).split('\n');
  const finish = (title: string, options = {}) => weft.finish(title, options);
  return { ...weft, finish, forge, root, edit, push, refreshed, landed, filesOf };
}

const run = (name, conclusion, status = 'COMPLETED') => ({ name, status, conclusion });

describe.skipIf(process.platform === 'win32')('with a remote', () => {
  test('publishes only the work, follows CI, and counts a squash merge as landed', async () => {
    const weft = await withForge();
    const { forge, root, push, refreshed, landed, filesOf, agent } = weft;
    commitFiles(root, { 'unpushed.txt': 'private\n' });
    writeFiles(root, { 'uncommitted.txt': 'private\n' });
    writeFiles(root, { '.git/hooks/pre-push': '#!/bin/sh\ntouch .git/pre-push-ran\n' }, 0o755);
    const id = await weft.finish('Task', { copyUncommitted: true });
    const title = '--web $(touch x) `y` "z"';
    await push(id, { 'a.txt': 'one\n' }, { message: `${title}\n\n# Why\nBecause.` });
    expect(forge.pulls()).toMatchObject([{ title, body: '# Why\nBecause.', headRefName: BRANCH }]);
    expect(filesOf()).toEqual(['a.txt']);
    expect(forge.git('log', '--format=%an: %s', `main..${BRANCH}`)).toBe(`Owner: ${title}`);
    expect(existsSync(join(root, '.git/pre-push-ran'))).toBe(true);

    const passed = [run('unit', 'SUCCESS'), run('docs', 'SKIPPED')];
    for (const [more, ci, failedChecks] of [
      [run('e2e', '', 'IN_PROGRESS'), 'pending', []],
      [{ context: 'deploy', state: 'ERROR' }, 'failed', ['deploy']],
      [{ context: 'deploy', state: 'SUCCESS' }, 'passed', []],
    ]) {
      forge.changePull(1, { statusCheckRollup: [...passed, more] });
      expect(await refreshed(id)).toMatchObject({ status: 'open', number: 1, ci, failedChecks });
    }
    const calls = forge.calls().length;
    await weft.api.pullRequests.refresh({ id, maxAgeMs: 600_000 });
    expect(forge.calls()).toHaveLength(calls);
    expect(await landed()).toEqual([]);

    forge.merge(1);
    forge.commit('main', { 'a.txt': 'changed again since\n' });
    expect(await landed()).toEqual([id]);
    expect(agent(id)).toMatchObject({ pullRequest: { status: 'merged' }, changes: { files: 0 } });

    await push(id, { 'b.txt': 'two\n' });
    expect(filesOf()).toEqual(['b.txt']);
    const restarted = await weft.restart();
    expect(restarted.agent(id).pullRequest).toMatchObject({ number: 2, hasUnpushed: false });
  });

  test("adds updates without force, keeps others' commits and loses no late push", async () => {
    const { forge, finish, push, edit, refreshed, landed, filesOf, agent } = await withForge();
    forge.git('branch', BRANCH, 'main');
    const branch = `${BRANCH}-2`;
    const id = await finish('Task');
    await push(id, { 'a.txt': 'one\n' });
    const theirs = forge.commit(branch, { 'b.txt': 'theirs\n' });
    await expect(push(id, { 'b.txt': 'mine\n' })).rejects.toThrow(/conflict .* in b\.txt/);
    expect(forge.git('rev-parse', branch)).toBe(theirs);
    await push(id, { 'a.txt': 'two\n', 'b.txt': 'b\n' });
    const merged = forge.git('rev-parse', branch);
    await push(id, { 'late.txt': 'late\n' });
    expect(forge.git('rev-parse', `${branch}~2`)).toBe(theirs);
    expect(filesOf(branch)).toEqual(['a.txt', 'b.txt', 'late.txt']);

    forge.changePull(1, { headRefOid: merged, statusCheckRollup: [run('unit', 'SUCCESS')] });
    expect(await refreshed(id)).toMatchObject({ ci: null });
    forge.merge(1, merged);
    expect(await landed()).toEqual([]);
    expect(agent(id).changes).toMatchObject({ files: 1 });
    await edit(id, { 'a.txt': 'three\n' });
    await expect
      .poll(() => agent(id).forecast)
      .toMatchObject({ base: 'origin/main', isStale: false, conflicts: [] });
  });

  test('pushes later turns only if asked to, and holds those that change CI or hooks', async () => {
    const weft = await withForge();
    const { forge, push, edit, filesOf, agent, fleet } = weft;
    const id = await weft.finish('Task');
    async function turn(files: Record<string, string>) {
      await edit(id, files);
      await weft.say(id, 'Go on');
      await fleet.pullRequests.of(id).inOrder(() => {});
      return agent(id).pullRequest;
    }
    await push(id, { 'a.txt': 'one\n' });
    expect(await turn({ 'b.txt': 'two\n' })).toMatchObject({ hasUnpushed: true, problem: null });
    await push(id, {}, { pushesTurns: true });
    // A host with no client has to stay from the start, though nothing is being pushed yet.
    let stays = false;
    const view = vi.spyOn(Gh.prototype, 'view').mockImplementationOnce(() => {
      stays = fleet.pullRequests.hasWork();
      return Promise.reject(new Error('No answer.'));
    });
    onTestFinished(() => view.mockRestore());
    expect(await turn({ 'c.txt': 'three\n' })).toMatchObject({ hasUnpushed: false });
    expect(stays).toBe(true);
    expect((await turn({ '.github/workflows/ci.yml': 'on: push\n' }))?.problem).toMatch(/CI work/);
    expect((await turn({ '.husky/pre-commit': 'true\n' }))?.problem).toMatch(/hooks/);
    expect(filesOf()).toEqual(['a.txt', 'b.txt', 'c.txt']);
    await push(id);
    forge.changePull(1, { state: 'CLOSED' });
    expect(await turn({ 'd.txt': 'four\n' })).toMatchObject({ status: 'closed' });
    expect(filesOf()).not.toContain('d.txt');
  });

  test('gives the compare link while gh is signed out, and still finds the merge', async () => {
    const { forge, finish, push, landed, agent, refreshed } = await withForge();
    forge.change({ isSignedOut: true });
    const [id, other] = [await finish('Task'), await finish('Other')];
    await push(id, { 'a.txt': 'one\n' });
    expect(agent(id).pullRequest).toMatchObject({
      status: 'pushed',
      url: 'https://github.example.invalid/acme/shop/compare/main...weft/task?expand=1',
      problem: null,
    });
    forge.squash(BRANCH);
    expect(await landed()).toEqual([id]);

    forge.change({ isSignedOut: false, isDown: true });
    await push(other, { 'b.txt': 'two\n' });
    expect(agent(other).pullRequest?.problem).toMatch(/could not open it.*502/);
    forge.change({ isDown: false });
    await push(other);
    expect(forge.git('rev-list', '--count', 'main..weft/other')).toBe('1');
    forge.change({ isDown: true });
    expect(await refreshed(other)).toMatchObject({
      number: 1,
      problem: expect.stringMatching(/out of date/),
    });
  });

  test('continues a branch that was taken over, and merges in a base that was resolved', async () => {
    const weft = await withForge();
    const { forge, root, push, filesOf, fleet } = weft;
    forge.git('branch', 'feature', 'main');
    const theirs = forge.commit('feature', { 'theirs.txt': 'theirs\n' });
    const id = await weft.finish('Task', { takeOver: 'origin/feature' });
    await push(id, { 'a.txt': 'mine\n' });
    expect(forge.git('rev-parse', 'feature^')).toBe(theirs);

    const main = forge.commit('main', { 'a.txt': 'main\n', 'b.txt': 'main\n' });
    git(root, 'pull', '--ff-only');
    const work = fleet.landings.workOf(fleet.agents.get(id));
    await work.bringIn(await (await work.base()).tip());
    await expect(push(id)).rejects.toThrow('Conflict markers');
    await push(id, { 'a.txt': 'both\n' });
    expect(forge.git('rev-parse', 'feature^2')).toBe(main);
    expect(filesOf('feature')).toEqual(['a.txt', 'theirs.txt']);
  });

  test('never takes work out of a pull request because it was landed here', async () => {
    const { forge, finish, push, api, agent, filesOf } = await withForge();
    const id = await finish('Task');
    await push(id, { 'a.txt': 'one\n' });
    await api.landings.land({ id, ...(await api.landings.preview({ id })) });
    await expect.poll(() => agent(id).landing?.status).toBe('landed');
    await expect(push(id, { 'b.txt': 'two\n' })).rejects.toThrow(/a\.txt that origin\/main lacks/);
    expect([filesOf(), forge.pulls().length]).toEqual([['a.txt'], 1]);
  });

  test('refuses with the cause, and pushes nothing', async () => {
    const { forge, root, finish, push, api, edit } = await withForge();
    commitFiles(root, { 'a.txt': 'unpushed\n' });
    const id = await finish('Task');
    await expect(push(id)).rejects.toThrow('has all of this work');
    await expect(push(id, { 'a.txt': 'on top\n' })).rejects.toThrow(
      /a\.txt that origin\/main lacks/,
    );
    const seen = await api.pullRequests.preview({ id });
    await edit(id, { 'a.txt': 'unpushed\n', 'b.txt': 'unseen\n' });
    await expect(api.pullRequests.push({ id, ...seen })).rejects.toThrow('changed since');
    writeFiles(root, { '.git/hooks/pre-push': '#!/bin/sh\necho No way >&2; exit 1\n' }, 0o755);
    await expect(push(id)).rejects.toThrow(/could not be pushed to origin\. No way/);
    git(root, 'remote', 'remove', 'origin');
    await expect(push(id)).rejects.toThrow('no remote');
    expect(forge.git('branch', '--format=%(refname:short)')).toBe('main');
  });
});

/** From and to a minute past noon. One that is under way has Go's zero time for its end. */
const timed = (conclusion, from, to, workflowName = 'CI') => ({
  name: 'unit',
  workflowName,
  conclusion,
  startedAt: `2026-01-01T12:0${from}:00Z`,
  completedAt: conclusion ? `2026-01-01T12:0${to}:00Z` : '0001-01-01T00:00:00Z',
});

test.each([
  ['cancelled for a later run', [timed('SUCCESS', 2, 3), timed('CANCELLED', 1, 2)], 'passed'],
  ['being run again', [timed('FAILURE', 1, 2), timed('', 3)], 'pending'],
  ['failing the second time', [timed('SUCCESS', 1, 2), timed('FAILURE', 3, 4)], 'failed'],
  ['failing in one of two at once', [timed('FAILURE', 1, 3), timed('SUCCESS', 2, 4)], 'failed'],
  [
    'failing in another workflow',
    [timed('FAILURE', 1, 2, 'Own'), timed('SUCCESS', 3, 4)],
    'failed',
  ],
  ['still running beside another', [timed('', 1), timed('SUCCESS', 2, 3)], 'pending'],
])('CI with a check %s', (_case, rollup, ci) => {
  expect(ciOf(rollup).ci).toBe(ci);
});

test('knows when gh is missing', async () => {
  const folder = scratchFolder();
  const gh = new Gh(Promise.resolve({ PATH: folder }), folder);
  await expect(gh.view('1')).rejects.toBeInstanceOf(NoGhError);
});

const GITHUB = 'https://github.com/o/r/compare/main...weft/a%23b?expand=1';

test.each([
  ['git@github.com:o/r.git', GITHUB],
  ['git@github.com-work:o/r', GITHUB],
  ['ssh://git@ssh.github.com:443/o/r.git', GITHUB],
  ['https://user:p@ss@github.com/o/r.git/?token=secret', GITHUB],
  [
    'https://oauth2:secret@gitlab.example.com:8443/group/sub/r.git',
    'https://gitlab.example.com:8443/group/sub/r/-/merge_requests/new?merge_request%5Bsource_branch%5D=weft%2Fa%23b&merge_request%5Btarget_branch%5D=main',
  ],
  [
    'git@bitbucket.org:o/r.git',
    'https://bitbucket.org/o/r/pull-requests/new?source=weft%2Fa%23b&dest=main',
  ],
  ['https://user:12/secret@github.com/o/r.git', undefined],
  ['/srv/git/r.git', undefined],
  ['file:///srv/git/r.git', undefined],
  ['C:/git/o/r.git', undefined],
  ['work:o/r.git', undefined],
])('the compare link of %s', (remote, link) => {
  const forge = forgeOf(remote);
  expect(forge && compareUrl(forge, 'main', 'weft/a#b')).toBe(link);
});
