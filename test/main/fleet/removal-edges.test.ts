import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { echo, testFleet } from '../../support/fleet.js';
import { descendantsOf } from '../../support/processes.js';
import { commitFiles, git, makeRepository, writeFiles } from '../../support/repository.js';

const sleepers = () => descendantsOf(process.pid).filter((each) => each.command === 'sleep 607');

test('a teardown that outlasts its limit is ended, and nothing is removed', async () => {
  const t = await testFleet(echo, { files: { 'weft.json': '{"teardown": "sleep 607"}' } });
  await t.api.projects.confirm({ id: t.project.id });
  const id = await t.finish('go');
  const limit = new AbortController();
  const timeout = vi.spyOn(AbortSignal, 'timeout').mockReturnValue(limit.signal);
  onTestFinished(() => timeout.mockRestore());

  const removing = t.api.removal.remove({ id });
  await expect.poll(sleepers).toHaveLength(1);
  limit.abort();
  expect((await removing).teardownFailure).toContain('It took over 2 minutes');
  expect(sleepers()).toEqual([]);
  expect(existsSync(t.agent(id).cwd)).toBe(true);
});

test('work on a base that only a remote has is landed once it is pushed there', async () => {
  const t = await testFleet();
  const remote = makeRepository(join(t.folder, 'remote'));
  git(remote, 'branch', 'release');
  git(t.project.path, 'remote', 'add', 'origin', remote);
  const id = await t.finish('go', { baseBranch: 'origin/release' });
  const { cwd } = t.agent(id);
  commitFiles(cwd, { 'fix.txt': 'fixed\n' });
  expect(await t.api.removal.preview({ id })).toMatchObject({ commits: 1, files: { count: 1 } });
  expect(await t.api.removal.landed()).toEqual([]);

  git(cwd, 'push', 'origin', 'HEAD:release');
  expect(await t.api.removal.landed()).toMatchObject([{ agentId: id }]);
});

test('a restore asks before it fetches the submodules that an agent named', async () => {
  const t = await testFleet();
  const id = await t.finish('go');
  writeFiles(t.agent(id).cwd, { '.gitmodules': '' });
  await t.api.removal.remove({ id });
  await t.api.removal.restore({ id });
  await expect.poll(() => t.fleet.hasWork()).toBe(false);
  expect(await t.api.setup.confirmation({ id })).toMatchObject({ kind: 'agent-files' });
});
