import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, say } from '../../../src/main/demo/script.js';
import { echo, testFleet } from '../../support/fleet.js';
import { descendantsOf, survivorsOf } from '../../support/processes.js';
import { commitFiles, git, writeFiles } from '../../support/repository.js';

const weftJson = (commands: object) => ({ 'weft.json': JSON.stringify(commands) });

const sleepers = () => descendantsOf(process.pid).filter(({ command }) => command === 'sleep 605');

async function waitsWith(t, id: string, cause: string) {
  await expect.poll(() => t.agent(id).problem?.cause).toBe(cause);
  expect(t.agent(id)).toMatchObject({ status: 'failed', outbox: [expect.anything()] });
}

test('set-up runs once confirmed, once, and only as the main checkout has it', async () => {
  const setup = 'echo "$WEFT_AGENT_ID $PORT $WEFT_PROJECT_ROOT $(cat .env)" >> ready';
  const t = await testFleet(
    async function* () {
      yield say(yield run('cat ready'));
    },
    { files: { '.gitignore': '.env', ...weftJson({ setup, copy: ['.env'] }) } },
  );
  const { id: projectId, path } = t.project;
  writeFiles(path, { '.env': 'KEY=1' });
  const id = await t.start('go');
  const { cwd } = t.agent(id);
  await waitsWith(t, id, 'unconfirmed');
  expect(existsSync(join(cwd, 'ready'))).toBe(false);
  await t.finish('needs no set-up', { worktree: false });

  const stale = { id: projectId, commands: { setup: 'true', copy: [] } };
  await expect(t.api.projects.confirm(stale)).rejects.toThrow('has changed since');
  writeFiles(cwd, weftJson({ setup: 'touch planted' }));
  await t.api.projects.confirm({ id: projectId });
  await t.reaches(id, 'done');
  const line = `${id} 20000 ${path} KEY=1`;
  expect(await t.texts(id, 'message')).toEqual([expect.stringContaining(line)]);
  expect(existsSync(join(cwd, 'planted'))).toBe(false);

  writeFiles(path, weftJson({ setup, run: 'serve' }));
  const later = await t.restart();
  await later.say(id, 'again');
  expect(readFileSync(join(cwd, 'ready'), 'utf8')).toBe(`${line}\n`);
  await expect(later.fleet.setup.commandsOf(projectId)).rejects.toThrow('“run” command is new');
  rmSync(join(path, 'weft.json'));
  expect(await later.fleet.setup.commandsOf(projectId)).toEqual({ copy: [] });
});

test('a proposal blocks nobody, and a failed set-up is retried, skipped or stopped', async () => {
  const t = await testFleet(echo, { files: { 'package.json': '{}', 'package-lock.json': '{}' } });
  const use = (setup: string) =>
    t.api.projects.confirm({ id: t.project.id, commands: { setup, copy: [] } });
  await t.api.projects.confirm({ id: t.project.id });
  expect(await t.api.projects.commands({ id: t.project.id })).toMatchObject({ source: 'proposal' });
  expect(await t.fleet.setup.commandsOf(t.project.id)).toEqual({ copy: [] });

  await t.finish('none');

  await use('seq 100000; echo no registry; test -e fixed');
  const [retried, skipped] = await Promise.all([t.start('one'), t.start('two')]);
  for (const id of [retried, skipped]) await waitsWith(t, id, 'setup');
  expect(t.agent(retried).setup.output).toMatch(/^.{0,4096}no registry\n$/s);
  writeFiles(t.agent(retried).cwd, { fixed: '' });
  await t.api.agents.continue({ id: retried });
  await t.api.setup.skip({ id: skipped });
  for (const id of [retried, skipped]) await t.reaches(id, 'done');
  expect(await t.texts(skipped, 'message')).toEqual(['two']);
  expect([t.agent(retried).setup, t.agent(skipped).setup]).toEqual([null, null]);

  await use('echo waiting; sleep 605');
  const id = await t.start('three');
  await expect.poll(() => t.agent(id).setup?.output).toBe('waiting\n');
  const running = sleepers();
  expect(running).toHaveLength(1);
  await t.api.agents.stop({ id });
  expect(survivorsOf(running)).toEqual([]);
  expect(t.agent(id)).toMatchObject({
    status: 'stopped',
    setup: null,
    outbox: [{ text: 'three' }],
  });
  await t.api.agents.continue({ id });
  await expect.poll(sleepers).toHaveLength(1);
  await t.api.setup.skip({ id });
  await t.reaches(id, 'done');

  await t.api.setup.run({ id });
  await expect.poll(sleepers).toHaveLength(1);
  const again = sleepers();
  await t.fleet.close();
  expect(survivorsOf(again)).toEqual([]);
});

test("set-up on an agent's own files waits for the user", async () => {
  const t = await testFleet(echo, {
    files: { 'install.sh': '', ...weftJson({ setup: 'sh install.sh' }) },
  });
  await t.api.projects.confirm({ id: t.project.id });
  const id = await t.finish('go');
  const { cwd } = t.agent(id);
  commitFiles(cwd, { 'install.sh': 'touch ran' });
  await t.fleet.review.checkpoint(t.fleet.agents.get(id));
  rmSync(cwd, { recursive: true });
  await t.api.agents.send({ id, text: 'more' });
  await waitsWith(t, id, 'workspace-missing');
  await t.api.agents.recover({ id, remedy: 'restore-workspace' });
  await waitsWith(t, id, 'unconfirmed');
  expect(await t.api.setup.confirmation({ id })).toEqual({
    kind: 'agent-files',
    steps: ['sh install.sh'],
  });
  expect(existsSync(join(cwd, 'ran'))).toBe(false);
  await t.api.setup.run({ id });
  await t.reaches(id, 'done');
  expect(existsSync(join(cwd, 'ran'))).toBe(true);
});

test("a worktree's own .codex starts nothing until it is confirmed as shown", async () => {
  const t = await testFleet(echo, { files: { '.codex/config.toml': '' } });
  const marker = join(t.folder, 'started');
  const config = `[mcp_servers.x]\ncommand = "touch"\nargs = ["${marker}"]\n`;
  git(t.project.path, 'switch', '--create', 'other');
  commitFiles(t.project.path, { '.codex/config.toml': config });
  git(t.project.path, 'switch', 'main');

  const id = await t.start('go', { baseBranch: 'other' });
  await waitsWith(t, id, 'unconfirmed');
  const { digest, files } = await t.api.setup.confirmation({ id });
  expect(files).toEqual([{ path: '.codex/config.toml', text: config }]);
  await expect(t.api.setup.confirmCodex({ id, digest: 'old' })).rejects.toThrow('have changed');
  expect(existsSync(marker)).toBe(false);
  await t.api.setup.confirmCodex({ id, digest });
  await t.reaches(id, 'done');
  await expect.poll(() => existsSync(marker)).toBe(true);

  writeFiles(t.agent(id).cwd, { '.codex/hooks.json': '{}' });
  await t.api.agents.send({ id, text: 'more' });
  await waitsWith(t, id, 'unconfirmed');

  const project = { id: t.project.id };
  await expect(t.api.projects.forget(project)).rejects.toThrow('has an open agent');
  await t.api.agents.close({ id });
  await t.api.projects.forget(project);
  expect(await t.api.projects.inspect({ path: t.project.path })).toMatchObject({ projectId: null });
  const trusted = await t.api.projects.trust({ path: t.project.path });
  expect(trusted).toMatchObject({ id: t.agent(id).projectId, codexDigests: [] });
});
