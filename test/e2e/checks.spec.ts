import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { run, say, type Script } from '../../src/main/demo/script.js';
import { commandLineFile } from '../../src/main/host/locations.js';
import { commitFiles } from '../support/repository.js';
import { addAgent, button } from './agents.js';
import { expectAccessible } from './support/accessible.js';
import { type App, attach } from './support/app.js';
import { expect, tileOf } from './support/fixtures.js';
import { test } from './support/shell.js';

const FILES = {
  'weft.json': '{"check": "sh test.sh"}',
  'test.sh': 'echo "The total is $(cat total)."; grep -q 42 total',
  total: '42\n',
};

async function openCheckedProject(app: App) {
  commitFiles(app.world.repository, FILES);
  const { id } = await app.trustRepository();
  await app.api.projects.confirm({ id });
}

/** Breaks the total, and mends it when it is shown the failure. */
const careless: Script = async function* ({ prompt }) {
  const isFix = prompt.includes('The total is 41.');
  yield run(isFix ? 'echo 42.0 > total' : 'echo 41 > total');
  yield say(isFix ? 'Mended.' : 'Changed.');
};

test('a receipt fails, is fixed, goes stale, and names the sandbox or the base', async ({
  startApp,
}) => {
  const app = await startApp(careless);
  const { page } = app;
  await openCheckedProject(app);
  const { id, tile } = await addAgent(app, 'Round the total');
  await expect(button(tile, 'sh test.sh failed')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('option', { name: 'Land every finished agent…' }).click();
  const landAll = page.getByRole('dialog', { name: 'Land finished agents' });
  await expect(landAll).toContainText('its check failed');
  await expect(button(landAll, 'Land')).toBeDisabled();
  await button(landAll, 'Cancel').click();
  await expectAccessible(page);
  await button(tile, 'sh test.sh failed').click();
  const pane = page.getByRole('region', { name: 'Workspace' });
  await expect(pane.getByRole('group', { name: 'Check output' })).toHaveText('The total is 41.');
  await expect(pane).toContainText(/Exit code 1 .* tree [\da-f]{10}It passes on the base\./);
  await expectAccessible(page);

  await button(pane, 'Ask to fix').click();
  await expect(pane).toContainText('sh test.sh passed on this code');
  await expect(pane).toContainText('The total is 42.0.');

  const { cwd, projectId } = (await app.fleet()).agents[id];
  writeFileSync(
    join(cwd, 'test.sh'),
    `node -e 'net.createServer().listen(0, "127.0.0.1", process.exit)'`,
  );
  await expect(pane).toContainText('sh test.sh out of date');
  await button(pane, 'Check again').click();
  await button(pane, 'Allow network…').click();
  await expectAccessible(page);
  await button(page, 'Allow and check again').click();
  await expect(pane).toContainText('passed on this code');

  commitFiles(app.world.repository, { 'weft.json': '{"check": "sh missing.sh"}' });
  await app.api.projects.confirm({ id: projectId });
  await expect(pane).toContainText('The check command has changed since.');
  await button(pane, 'Check again').click();
  await expect(pane).toContainText('the base fails too');
  await expectAccessible(page);
  await button(pane, 'Fix the base…').click();
  await button(page, 'Start an agent to fix it').click();
  await expect(tileOf(page, 'Fix the check on main')).toBeVisible();
});

test('attempts are compared in one table, and all but one are removed', async ({ startApp }) => {
  let otherModel = '';
  const app = await startApp(async function* ({ model }) {
    yield run(model === otherModel ? 'echo 42 >> total' : 'echo 41 > total');
    yield say('Tried.');
  });
  const { page } = app;
  const dialog = page.getByRole('dialog');
  await openCheckedProject(app);
  await button(page, 'New agent').first().click();
  await dialog.getByLabel('Prompt', { exact: true }).fill('Tidy the total');
  await dialog.getByLabel('Attempts').selectOption('3');
  const model = dialog.getByRole('group', { name: 'Attempt 2' }).getByLabel('Model');
  await expect(model).not.toHaveValue('');
  otherModel = (await app.fleet()).models.find(({ isDefault }) => !isDefault)!.id;
  await model.selectOption(otherModel);
  await dialog.getByRole('group', { name: 'Attempt 3' }).getByLabel('Effort').selectOption('high');
  await expectAccessible(page);
  await button(dialog, 'Start 3 attempts').click();

  await button(tileOf(page, 'Tidy the total (1)'), 'Compare').click();
  const cells = (row: number) => dialog.getByRole('row').nth(row).getByRole('cell');
  const rest = [/^\d+:\d\d$/, /^[1-9][\d,]*$/, /Keep/];
  await expect(cells(1)).toHaveText(['failed', '+1 −11 file', ...rest]);
  await expect(cells(2)).toHaveText(['passed on this code', '+1 −01 file', ...rest]);
  await expect(dialog.getByRole('row').nth(3)).toContainText('high');
  await expectAccessible(page);
  await button(cells(1), 'Keep').click();
  await button(dialog, 'Cancel').click();
  await button(cells(2), 'Keep').click();
  await expect(dialog).toContainText('kept for a restore: 1 changed file');
  await expectAccessible(page);
  await button(dialog, 'Remove 2 other attempts').click();
  await expect(dialog).toBeHidden();
  await expect(page.getByRole('article')).toHaveAccessibleName('Tidy the total (2)');
  await expect(button(page, 'Compare')).toBeHidden();

  const { id, cwd } = Object.values((await app.fleet()).agents).find(({ removed }) => removed)!;
  expect(existsSync(cwd)).toBe(false);
  await app.api.removal.restore({ id });
  expect(readFileSync(join(cwd, 'total'), 'utf8')).toBe('41\n');
  await expect(button(page, 'Compare')).toHaveCount(2);
});

test('the command line and MCP give receipts, and wait through automatic fixes', async ({
  newShell,
}) => {
  const shell = await newShell(careless);
  commitFiles(shell.repository, FILES);
  for (const wrong of [['9'], ['2', '--no-worktree'], ['3', '--effort', 'low,high']]) {
    expect((await shell.weft('run', 'Try', '--attempts', ...wrong)).code).toBe(2);
  }
  const table = await shell.succeed('run', '--trust', '--attempts=2', '--effort=low,high', 'Try');
  expect(table).toMatch(/^ID .*TOKENS\n\w+ .* low +done +failed +\+1 -1 .*\n\w+ .* high +done /);
  const [id] = /^[\da-f]{10}/m.exec(table)!;
  const failure = await shell.weft('check', id);
  expect(failure.code).toBe(1);
  expect(failure.stdout).toMatch(/^The total is 41\.\n\nCheck: sh test.sh failed \(exit code 1,/);

  const api = await attach(shell.home);
  const { projectId } = await api.projects.inspect({ path: shell.repository });
  await api.projects.configure({ id: projectId!, autoFix: 1 });
  const fixed = await shell.json('run', 'Round');
  expect(fixed).toMatchObject({ answer: 'Mended.', check: 'passed' });
  const receipt = { command: 'sh test.sh', exitCode: 0, output: 'The total is 42.0.\n' };
  expect(await shell.json('check', fixed.id)).toMatchObject({ status: 'passed', receipt });
  expect(await shell.succeed('show', fixed.id)).toContain('sh test.sh passed on this code');

  writeFileSync(join(fixed.cwd, 'total'), '43');
  const client = new Client({ name: 'test', version: '1' });
  const server = { command: process.execPath, args: [commandLineFile(), 'mcp'], env: shell.env };
  await client.connect(new StdioClientTransport(server));
  const reading = client.callTool({ name: 'read_receipt', arguments: { id: fixed.id } });
  const { structuredContent } = await reading.finally(() => client.close());
  expect(structuredContent).toMatchObject({ status: 'stale', receipt });
});
