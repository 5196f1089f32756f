import { spawn } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addFile, run, say } from '../../src/main/demo/script.js';
import { MCP_CONFIG } from '../support/mcp-config.js';
import { PICTURE } from '../support/picture.js';
import { descendantsOf, survivorsOf } from '../support/processes.js';
import { addAgent, echo, liveText } from './agents.js';
import { attach } from './support/app.js';
import { expect } from './support/fixtures.js';
import { hostOf, isAlive, test } from './support/shell.js';

test('the data folder is the user’s alone, and its run folder holds no secret', async ({
  newShell,
}) => {
  const shell = await newShell(echo);
  mkdirSync(join(shell.home, 'run'), { recursive: true, mode: 0o700 });
  writeFileSync(join(shell.home, 'run', 'host.log'), 'A log past its bound\n'.repeat(20_000));
  await shell.succeed('ls');
  const api = await attach(shell.home);
  const { url, launchUrl } = await api.web.serve({ port: 0 });
  await api.composer.attach({ base64: PICTURE });
  await shell.succeed('run', '--trust', 'A confidential prompt');

  const at = (name: string) => join(shell.home, name);
  const folders = ['', ...readdirSync(shell.home).filter((name) => name !== 'empty')];
  expect(folders.filter((name) => statSync(at(name)).mode & 0o077)).toEqual([]);
  expect(readdirSync(at('run')).toSorted()).toEqual(['host.log', 'host.sock']);
  expect(readFileSync(at('run/host.log'), 'utf8')).toBe('');
  const stored = readdirSync(shell.home, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(at(name), { throwIfNoEntry: false })?.isFile())
    .map((name) => readFileSync(at(name), 'latin1'))
    .join('');
  expect(stored).toContain('A confidential prompt');
  for (const address of [url, launchUrl]) expect(stored).not.toContain(address.split('/')[3]);
});

test('of 20 agents with MCP servers, neither the closed nor a killed host leave a process', async ({
  newShell,
}) => {
  let arrived = 0;
  const shell = await newShell(
    async function* () {
      arrived++;
      yield say(liveText());
    },
    { config: MCP_CONFIG },
  );
  await shell.succeed('ls');
  const api = await attach(shell.home);
  const host = (await hostOf(shell))!;
  const { id: projectId } = await api.projects.trust({ path: shell.repository });
  await api.fleet.changeSettings({ maxWorking: 20 });
  const created = Array.from({ length: 20 }, () =>
    api.agents.create({ projectId, prompt: 'Hi', worktree: false }),
  );
  const ids = (await Promise.all(created)).map(({ id }) => id);
  await expect.poll(() => arrived, { timeout: 90_000 }).toBe(20);
  const servers = () => descendantsOf(host).filter(({ command }) => /mcp-server/.test(command));
  const [all, started] = [descendantsOf(host), servers()];
  expect(started).toHaveLength(20);
  const bystander = spawn(process.execPath, started[0]!.command.split(' ').slice(1));

  await Promise.all(ids.slice(10).map((id) => api.agents.close({ id })));
  await expect.poll(() => survivorsOf(started)).toHaveLength(10);
  process.kill(host, 'SIGKILL');
  await expect.poll(() => survivorsOf(all)).toEqual([]);
  expect(isAlive(bystander.pid!)).toBe(true);
  bystander.kill();
});

test('markup in a title or file name stays text, and a silent agent animates nothing', async ({
  startApp,
}) => {
  const markup = '<img src=x onerror=alert(1)><style>*{display:none}';
  const reply = liveText();
  const app = await startApp(async function* () {
    yield addFile(markup, markup);
    yield say(reply);
  });
  const { page } = app;
  const { tile } = await addAgent(app, markup);
  reply.write('Thinking');
  await expect(tile).toContainText('Thinking');
  await tile.getByRole('button', { name: /\+1/ }).first().click();
  await expect(page.getByRole('tabpanel')).toContainText(markup);
  await expect(tile.getByRole('heading')).toHaveText(markup);
  await expect(page.locator('img[onerror], body style')).toHaveCount(0);

  await expect(tile).toHaveAttribute('data-status', 'working');
  await expect.poll(() => page.evaluate(() => document.getAnimations().length)).toBe(0);
  const blurred = await page.evaluate(
    () =>
      [...document.querySelectorAll('*')]
        .map((element) => getComputedStyle(element))
        .filter(({ filter, backdropFilter }) => (filter + backdropFilter).includes('blur')).length,
  );
  expect(blurred).toBe(0);
});

test.describe('on the desktop', () => {
  test.use({ door: 'electron' });

  test('a sandboxed command inherits none of Chromium’s descriptors', async ({ startApp }) => {
    test.skip(process.platform !== 'linux', 'It reads /proc.');
    const app = await startApp(async function* () {
      yield run('ls /proc/self/fd > descriptors');
      yield say('Listed.');
    });
    const { id, tile } = await addAgent(app, 'List');
    await expect(tile).toHaveAttribute('data-status', 'done');
    const { cwd } = (await app.fleet()).agents[id]!;
    // The fourth is the folder that `ls` is reading.
    expect(readFileSync(join(cwd, 'descriptors'), 'utf8')).toBe('0\n1\n2\n3\n');
  });

  test('the window has every safe preference, and its lazy code and worker load', async ({
    startApp,
  }) => {
    const app = await startApp(async function* () {
      yield say('```py\nreturn 42\n```');
    });
    const { tile } = await addAgent(app, 'Code');
    await expect(tile.locator('[style*=keyword]')).toBeVisible();
    const preferences = await app.electron.evaluate(({ webContents }) =>
      (webContents.getAllWebContents()[0] as any).getLastWebPreferences(),
    );
    expect(preferences).toMatchObject({
      webSecurity: true,
      webviewTag: false,
      allowRunningInsecureContent: false,
      experimentalFeatures: false,
      nodeIntegrationInSubFrames: false,
    });
  });
});
