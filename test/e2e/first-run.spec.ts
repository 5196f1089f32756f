import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_PROMPT_LENGTH } from '../../src/shared/limits.js';
import { button, echo, messageBox } from './agents.js';
import { expect, test } from './support/fixtures.js';

test('a folder is opened, trusted and given an agent, past each kind of bad input', async ({
  startApp,
}) => {
  const app = await startApp(echo);
  const { page, world } = app;
  const path = page.getByRole('textbox', { name: 'Path' });
  const prompt = page.getByRole('textbox', { name: 'Prompt' });
  const alert = page.getByRole('dialog').getByRole('alert');
  const notes = join(world.folder, 'notes');

  await button(page, 'Open a folder').click();
  await path.fill(notes);
  await path.press('Enter');
  await expect(alert).toContainText(notes);
  mkdirSync(notes);
  await path.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('run outside the sandbox');
  expect((await app.fleet()).projects).toEqual([]);
  await button(page, 'Trust').click();

  await button(page, 'New agent').click();
  await button(page, 'Start').click();
  await expect(alert).toContainText('The prompt is empty');
  await prompt.fill('word '.repeat(MAX_PROMPT_LENGTH / 4));
  await button(page, 'Start').click();
  await expect(alert).toContainText('Shorten it');
  expect((await prompt.inputValue()).length).toBeGreaterThan(MAX_PROMPT_LENGTH);

  await prompt.fill('Tidy up');
  await prompt.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await prompt.press('Enter');
  await expect(alert).toContainText('Share the folder');
  await page.getByRole('checkbox', { name: 'Share the folder' }).check();
  await button(page, 'Start').click();
  const tile = page.getByRole('article');
  await expect(tile).toContainText('Heard: Tidy up');
  await expect(tile).toContainText('shared folder');
  await expect(messageBox(tile)).toBeFocused();
});

test('an API key is refused with the prompt kept, until other billing is allowed', async ({
  newWorld,
  startApp,
}) => {
  const app = await startApp(await newWorld(echo, { account: 'api-key' }));
  const { page } = app;
  const prompt = page.getByRole('textbox', { name: 'Prompt' });
  await expect(button(page, 'Sign in with ChatGPT')).toBeVisible();
  await app.trustRepository();
  await expect(button(page, 'Write a prompt')).toBeVisible();

  await button(page, 'New agent').click();
  await expect(prompt).toBeFocused();
  await expect(button(page.getByRole('dialog'), 'Sign in with ChatGPT')).toBeVisible();
  await prompt.fill('Keep me');
  await button(page, 'Start').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Allow other billing');
  await page.reload();

  await button(page, 'Settings').click();
  await page.getByRole('checkbox', { name: 'Allow other billing' }).check();
  await button(page, 'Save').click();
  await button(page, 'New agent').click();
  await expect(prompt).toHaveValue('Keep me');
  await button(page, 'Start').click();
  await expect(page.getByRole('article')).toContainText('Heard: Keep me');
});

test('signed out, the demo opens under its label and can be left', async ({
  newWorld,
  startApp,
}) => {
  const { page } = await startApp(await newWorld(echo, { account: 'signed-out' }));
  await expect(button(page, 'Use a device code')).toBeVisible();
  await button(page, 'Try the demo').click();
  await expect(page.getByRole('article')).toHaveCount(6);
  await page.reload();
  await expect(page.getByText('Demo, scripted')).toBeVisible();
  await button(page, 'Leave the demo').click();
  await expect(button(page, 'Sign in with ChatGPT')).toBeVisible();
});
