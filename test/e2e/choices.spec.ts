import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hitUsageLimit, proposePlan, run, say } from '../../src/main/demo/script.js';
import { commitFiles } from '../support/repository.js';
import { addAgent, button, messageBox } from './agents.js';
import { expectAccessible } from './support/accessible.js';
import { expect, test, tileOf } from './support/fixtures.js';

test('an agent plans first or when told to, and stays stopped after a limit if asked', async ({
  startApp,
}) => {
  const app = await startApp(async function* ({ prompt }) {
    if (prompt === 'Spend') yield hitUsageLimit(Math.ceil(Date.now() / 1000) + 3600);
    else if (prompt.startsWith('Implement')) yield say('Implemented.');
    else yield proposePlan(`Steps for ${prompt}`);
  });
  const { page } = app;
  await app.trustRepository();
  await button(page, 'New agent').first().click();
  await page.getByLabel('Plan first').check();
  await page.getByLabel('Prompt', { exact: true }).fill('Search');
  await button(page, 'Start').click();
  const tile = tileOf(page, 'Search');
  async function send(text: string) {
    await messageBox(tile).fill(text);
    await messageBox(tile).press('Enter');
  }
  async function implement() {
    await expect(button(tile, 'Leave plan mode')).toBeVisible();
    await button(tile, 'Implement this plan').click();
    await expect(button(tile, 'Leave plan mode')).toBeHidden();
  }

  await implement();
  await expect(tile).toContainText('Implemented.');
  await send('/plan paging');
  await expect(tile).toContainText('Steps for paging');
  await implement();

  await send('Spend');
  await button(page, 'Stay stopped').click();
  await expect(tile).toHaveAttribute('data-status', 'stopped');
  await expect(button(page, 'Stay stopped')).toBeHidden();
  await expect(button(tile, 'Continue')).toBeVisible();
});

test('a fork asks before set-up runs on an agent’s files, and a huge change is not drawn', async ({
  startApp,
}) => {
  const app = await startApp(async function* ({ prompt }) {
    if (prompt === 'Count') yield run('seq 20001 > numbers.txt');
    yield say(`Heard: ${prompt}`);
  });
  const { page } = app;
  const files = { 'weft.json': '{"setup": "touch ready"}', '.gitignore': 'ready' };
  commitFiles(app.world.repository, files);
  await app.api.projects.confirm({ id: (await app.trustRepository()).id });
  const original = await addAgent(app, 'Count');
  await expect(original.tile).toHaveAttribute('data-status', 'done');

  const { id } = await app.api.history.fork({ source: { agentId: original.id } });
  const ready = join((await app.fleet()).agents[id].cwd, 'ready');
  const fork = tileOf(page, 'Count (fork)');
  await app.api.agents.send({ id, text: 'Go on' });
  await button(fork, 'Review and confirm').click();
  const dialog = page.getByRole('dialog', { name: 'Run set-up on an agent’s files?' });
  await expect(dialog).toContainText('touch ready');
  await expectAccessible(page);
  expect(existsSync(ready)).toBe(false);
  await button(dialog, 'Run set-up').click();
  await expect(fork).toContainText('Heard: Go on');
  expect(existsSync(ready)).toBe(true);

  await button(fork, 'Changes: +20001 −0').click();
  await expect(page.getByRole('region', { name: 'Workspace' })).toContainText('Too many lines');
});
