import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { addFile, runOutsideSandbox, say } from '../../src/main/demo/script.js';
import { addAgent, button, echo } from './agents.js';
import { expectAccessibleInBothThemes } from './support/accessible.js';
import { expect, test } from './support/fixtures.js';
import { intercept } from './support/intercept.js';

test('what is typed while a pasted list starts is kept', async ({ startApp }) => {
  const app = await startApp(echo);
  const { page } = app;
  await app.trustRepository();
  const requests = await intercept(page);
  const dialog = page.getByRole('dialog');
  const prompt = dialog.getByRole('textbox', { name: 'Prompt' });

  await button(page, 'New agent').click();
  await prompt.fill('- One\n- Two');
  await dialog.getByLabel('Start one agent for each').check();
  requests.hold('agents/create');
  await prompt.press('Enter');
  await expect(dialog).toContainText('Starting…');
  await expect.poll(requests.heldCount).toBe(2);
  await page.keyboard.insertText('\n- Three');
  requests.release(1);
  await expect(prompt).toHaveValue('- Two\n- Three');
  requests.release();
  await expect(dialog).toBeHidden();
  await expect(page.getByRole('article')).toHaveCount(2);
  await button(page, 'New agent').click();
  await expect(prompt).toHaveValue('- Three');
});

test('a lasting grant is explained first, and what fails to load offers a way on', async ({
  startApp,
}) => {
  const app = await startApp(async function* () {
    yield runOutsideSandbox('touch made', 'To make it.');
    yield addFile('notes.txt', 'A new line');
    yield say('Done.');
  });
  const { page } = app;
  const requests = await intercept(page);
  const { tile } = await addAgent(app, 'Notes');
  const dialog = page.getByRole('dialog');
  const pane = page.getByRole('region', { name: 'Workspace' });
  const rules = join(app.world.env.CODEX_HOME, 'rules/default.rules');

  await page.setViewportSize({ width: 800, height: 240 });
  await button(tile, 'Always…').click();
  await expect(tile.getByText('in every project')).toBeInViewport({ ratio: 1 });
  expect(existsSync(rules)).toBe(false);
  await button(tile, 'Confirm').click();
  await expect(tile).toHaveAttribute('data-status', 'done');
  expect(readFileSync(rules, 'utf8')).toContain('touch');
  await page.setViewportSize({ width: 1280, height: 720 });

  requests.refuse('review/changes', 'The disk is busy.');
  await button(tile, 'Review').click();
  await expect(pane.getByRole('alert')).toHaveText(/could not read the changes.*disk is busy/);
  await expectAccessibleInBothThemes(page);
  requests.release();
  await button(pane, 'Try again').click();
  await expect(pane).toContainText('A new line');

  requests.refuse('landings/preview', 'The disk is busy.');
  await button(pane, 'Land').click();
  await expect(dialog.getByRole('alert')).toContainText('The disk is busy.');
  await expect(button(dialog, 'Land')).toBeDisabled();
  requests.release();
  await button(dialog, 'Try again').click();
  await expect(button(dialog, 'Land')).toBeEnabled();
  await button(dialog, 'Cancel').click();

  await page.route(/terminal-pane|settings-form/, (route) => route.abort());
  await button(page, 'Settings').click();
  await expect(dialog.getByRole('alert')).toContainText('This dialog could not be shown');
  await button(dialog, 'Close').click();
  await pane.getByRole('tab', { name: 'Terminal' }).click();
  await expect(pane.getByRole('alert')).toContainText('Its code did not load');
  await expect(button(pane, 'Reload')).toBeVisible();
  await pane.getByRole('tab', { name: 'Changes' }).click();
  await expect(pane).toContainText('A new line');
});
