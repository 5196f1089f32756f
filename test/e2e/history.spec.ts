import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { addFile, say, type Script } from '../../src/main/demo/script.js';
import { codexExec } from '../support/codex-exec.js';
import { startOAuthMcpServer } from '../support/oauth-mcp-server.js';
import { makeRepository } from '../support/repository.js';
import { addAgent, button, messageBox } from './agents.js';
import { expectAccessibleInBothThemes } from './support/accessible.js';
import { expect, test, tileOf } from './support/fixtures.js';

/** Makes the file that a prompt names, and answers with all prompts that Codex sent along. */
const script: Script = async function* ({ prompt, prompts }) {
  if (prompt.endsWith('.txt')) yield addFile(prompt, 'Made');
  yield say(
    prompt.startsWith('Why') ? 'The pelican cache is stale.' : `Context: ${prompts.join(' | ')}`,
  );
};

async function expectAccessible(page: Page) {
  await page.mouse.move(0, 0);
  await expectAccessibleInBothThemes(page);
}

const menuItem = (page: Page, name: string) => page.getByRole('menuitem', { name });

test('a thread begun with `codex exec` is found by a word inside it, and continued', async ({
  startApp,
}) => {
  const app = await startApp(script);
  const { page, world } = app;
  const shop = makeRepository(join(world.folder, 'shop'));
  const threadId = await codexExec(shop, world.env, 'Why is checkout <b>slow</b>?');
  const { tile: other } = await addAgent(app, 'Another task');
  await expect(other).toHaveAttribute('data-status', 'done');
  const search = page.getByRole('combobox', { name: 'Search every thread' });
  const rows = page.getByRole('listbox', { name: 'Threads' }).getByRole('option');
  const more = button(page, 'More for this thread');

  await button(page, 'History').click();
  await expect(search).toBeFocused();
  await expect(rows).toHaveText([/Another task/, /checkout <b>slow.*codex exec · shop/]);
  await search.press('ArrowDown');
  await expect(page.getByRole('group', { name: 'Transcript' })).toContainText('pelican cache');
  await more.click();
  await menuItem(page, 'Rename').click();
  await page.getByRole('textbox', { name: 'Title' }).fill('Slow checkout');
  await page.keyboard.press('Enter');
  await expect(rows.last()).toContainText('Slow checkout');
  await more.click();
  await menuItem(page, 'Archive').click();
  await expect(rows).toHaveText([/Another task/]);
  await button(page, 'Archived').click();
  await button(page, 'Unarchive').click();
  await expect(page.getByText('Nothing is archived.')).toBeVisible();
  await button(page, 'Current').click();

  await search.fill('PELICAN');
  await expect(rows).toHaveText([/Slow checkout/]);
  await expect(rows.locator('mark')).toHaveText('pelican');
  await expectAccessible(page);
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await more.click();
  await menuItem(page, 'Copy the Codex CLI command').click();
  await expect(page.getByRole('dialog')).toContainText('Copied');
  expect(await page.evaluate('navigator.clipboard.readText()')).toContain(threadId);
  await button(page, 'Done').click();

  await search.press('Enter');
  await expect(page.getByRole('dialog')).toContainText(shop);
  await button(page, 'Trust').click();
  const tile = tileOf(page, 'Slow checkout');
  await expect(tile).toContainText('pelican cache');
  await expect(tile).toHaveAttribute('data-status', 'idle');
  await messageBox(tile).fill('Fix it');
  await messageBox(tile).press('Enter');
  await expect(tile).toContainText('Context: Why is checkout <b>slow</b>? | Fix it');
});

test('a long thread loads as it is scrolled, and is forked from an early turn', async ({
  startApp,
}) => {
  const app = await startApp(script);
  const { page } = app;
  const { id, tile } = await addAgent(app, 'Files', 'first.txt');
  for (let turn = 2; turn <= 11; turn++) await app.api.agents.send({ id, text: `Turn ${turn}` });
  await app.api.agents.send({ id, text: 'last.txt' });
  await expect(tile).toContainText('Turn 11 | last.txt', { timeout: 30_000 });
  await expect(tile).toHaveAttribute('data-status', 'done');

  await tile.getByRole('group', { name: 'Prompt' }).last().hover();
  await button(tile, 'Fork from this turn').last().click();
  await expect(page.getByRole('dialog')).toContainText(
    'files as they were at the end of that turn',
  );
  await button(page, 'Cancel').click();
  await expect(button(tile, 'Fork from this turn').last()).toBeFocused();

  await page.setViewportSize({ width: 800, height: 600 });
  await button(page, 'History').click();
  const transcript = page.getByRole('group', { name: 'Transcript' });
  const forkButtons = button(transcript, 'Fork from this turn');
  await expect(forkButtons).toHaveCount(10);
  await transcript.press('Home');
  await expect(forkButtons).toHaveCount(12);
  await transcript.getByText('Context: first.txt', { exact: true }).hover();
  await expect(forkButtons.first().locator('..')).toHaveCSS('opacity', '1');
  await forkButtons.first().click();
  await expectAccessible(page);
  await button(page, 'Fork').click();

  const fork = tileOf(page, 'Files (fork)');
  await expect(messageBox(fork)).toBeFocused();
  await messageBox(fork).fill('Another way');
  await messageBox(fork).press('Enter');
  await expect(fork).toContainText('Context: first.txt | Another way');
  const { cwd } = Object.values((await app.fleet()).agents).find((agent) => agent.id !== id)!;
  expect(['first.txt', 'last.txt'].filter((name) => existsSync(join(cwd, name)))).toEqual([
    'first.txt',
  ]);
});

test('settings are checked, an MCP server is signed in to, and a skill is switched off', async ({
  newWorld,
  startApp,
}) => {
  const vault = await startOAuthMcpServer();
  const app = await startApp(await newWorld(script, { config: vault.config }));
  const { page, world } = app;
  await app.trustRepository();
  const config = () => readFileSync(join(world.env.CODEX_HOME, 'config.toml'), 'utf8');
  const before = config();
  const dialog = page.getByRole('dialog');
  const show = (name: string) => dialog.getByRole('tab', { name, exact: true }).click();
  await page.setViewportSize({ width: 800, height: 600 });

  await button(page, 'Settings').click();
  await dialog.getByLabel('Agents working at once').fill('3');
  await dialog.getByLabel('Access').selectOption('read-only');
  await expectAccessible(page);
  await show('Worktrees');
  await dialog.getByLabel('Branch prefix').fill('a b/');
  await button(page, 'Save').click();
  await expect(dialog.getByRole('alert')).toContainText('a b/');
  await expectAccessible(page);
  await dialog.getByLabel('Branch prefix').fill('mine/');
  await show('Codex');
  await expect(dialog).toContainText('Codex 0.177.4 is in use');
  await expectAccessible(page);
  await button(page, 'Save').click();
  await expect(dialog).toBeHidden();
  expect((await app.fleet()).settings).toMatchObject({
    maxWorking: 3,
    defaultAccess: 'read-only',
    branchPrefix: 'mine/',
  });

  await button(page, 'Settings').click();
  await show('MCP servers');
  await button(dialog, 'Sign in').click();
  await button(dialog, 'Cancel sign-in').click();
  await button(dialog, 'Sign in').click();
  const link = dialog.getByRole('link', { name: 'Open the sign-in page' });
  await expect(link).toBeVisible();
  await expectAccessible(page);
  await link.click();
  await expect(dialog.getByRole('listitem')).toContainText(/signed in · 1 tool.*Ready/);
  vault.close();
  await page.bringToFront();

  await show('Skills');
  const skill = dialog.getByRole('checkbox', { name: 'skill-creator' });
  await expect(skill).toBeChecked();
  await expectAccessible(page);
  expect(config()).toBe(before);
  await skill.uncheck();
  await expect.poll(config).toMatch(/skill-creator.*\nenabled = false/);

  await show('Projects');
  await expectAccessible(page);
  await button(dialog, 'Settings of project').click();
  await expect(dialog.getByRole('tablist', { name: 'Sections' })).toBeHidden();
  await button(dialog, 'Cancel').click();
  await button(page, 'Settings').click();
  await show('Projects');
  await button(dialog, 'Stop trusting project').click();
  await expect(dialog).toContainText('You have not trusted any folder');
});
