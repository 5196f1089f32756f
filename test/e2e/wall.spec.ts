import { addFile, run, runOutsideSandbox, say, think } from '../../src/main/demo/script.js';
import { addAgent, button, echo, liveText, messageBox } from './agents.js';
import { expectAccessibleInBothThemes } from './support/accessible.js';
import { expect, test, tileOf } from './support/fixtures.js';

async function choose(tile, item) {
  await button(tile, 'More').click();
  await tile.page().getByRole('menuitem', { name: item }).click();
}

test('tiles are renamed, reordered, closed and reopened, and a restart keeps it', async ({
  startApp,
}) => {
  const app = await startApp(echo);
  const { page } = app;
  const titles = () => app.page.getByRole('article').getByRole('heading', { level: 2 });
  for (const title of ['One', 'Two', 'Three']) await addAgent(app, title);

  await choose(tileOf(page, 'One'), 'Rename');
  await page.getByRole('textbox', { name: 'Title' }).fill(' ');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('A title cannot be empty.');
  await page.getByRole('textbox', { name: 'Title' }).fill('<b>First</b>');
  await page.keyboard.press('Enter');
  await expect(titles()).toHaveText(['<b>First</b>', 'Two', 'Three']);

  await choose(tileOf(page, 'Two'), 'Move later');
  await expect(titles()).toHaveText(['<b>First</b>', 'Three', 'Two']);
  await titles().last().dragTo(page.getByRole('article').first());
  await expect(titles()).toHaveText(['Two', '<b>First</b>', 'Three']);

  await expect(tileOf(page, 'Three')).toHaveAttribute('data-status', 'done');
  await messageBox(tileOf(page, 'Three')).fill('Unsent');
  await choose(tileOf(page, 'Three'), 'Close');
  await expect(titles()).toHaveText(['Two', '<b>First</b>']);

  await app.restart();
  await button(app.page, 'Closed').click();
  await button(app.page, 'Reopen Three').click();
  await expect(titles()).toHaveText(['Two', '<b>First</b>', 'Three']);
  await expect(tileOf(app.page, 'Three')).toContainText('Heard: Three');
  await expect(messageBox(tileOf(app.page, 'Three'))).toHaveValue('Unsent');
});

test('small tiles show a summary, and the keyboard reaches the one that needs you', async ({
  startApp,
}) => {
  const app = await startApp(async function* ({ prompt }) {
    if (prompt === 'Asks') yield runOutsideSandbox('echo hello', 'To greet.');
    yield say(liveText());
  });
  const { page } = app;
  const { tile: busy } = await addAgent(app, 'Busy');
  const { tile: asks } = await addAgent(app, 'Asks');
  await page.setViewportSize({ width: 640, height: 400 });
  await expect(asks).toHaveAttribute('data-status', 'needs-you');
  await page.setViewportSize({ width: 640, height: 300 });
  await expect(page.getByRole('group', { name: 'Conversation' })).toHaveCount(0);
  await expect(button(asks, 'Allow')).toBeVisible();

  await page.keyboard.press('ControlOrMeta+j');
  await expect(asks).toBeFocused();
  await page.keyboard.press('ControlOrMeta+e');
  await expect(messageBox(asks)).toBeFocused();
  await expect(busy).toBeHidden();
  await page.keyboard.press('Escape');
  await expect(busy).toBeVisible();
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);

  await button(page, 'Stop all').click();
  await expect(page.locator('article[data-status=stopped]')).toHaveCount(2);
});

test('a lost link shows, and what is typed meanwhile is saved once it is back', async ({
  startApp,
}) => {
  const app = await startApp(echo);
  const { page } = app;
  const link = { isUp: true, cut: async () => {} };
  await page.routeWebSocket(/api/, async (socket) => {
    if (!link.isUp) return socket.close();
    socket.connectToServer();
    link.cut = () => socket.close();
  });
  await page.reload();
  const { id, tile } = await addAgent(app, 'One');
  await expect(tile).toContainText('Heard: One');

  link.isUp = false;
  await link.cut();
  await expect(page.getByText('Reconnecting…')).toBeVisible();
  await messageBox(tile).fill('Typed offline');
  await messageBox(tile).press('Enter');
  await expect(tile.getByRole('alert')).toContainText('cannot be reached');
  await expect(messageBox(tile)).toHaveValue('Typed offline');
  await app.api.agents.send({ id, text: 'Missed' });

  link.isUp = true;
  await expect(tile).toContainText('Heard: Missed');
  await expect(page.getByText('Reconnecting…')).toBeHidden();
  await expect.poll(async () => (await app.fleet()).drafts[id]).toBe('Typed offline');
});

test('no screen has an accessibility violation, in either theme', async ({ startApp }) => {
  const app = await startApp(async function* () {
    yield think('**Planning**\n\nA thought.');
    yield addFile('notes.md', 'A line');
    yield run(`printf '\\033[31mred \\033[32mgreen \\033[33myellow'`);
    yield say('# Title\n\n- [a link](https://example.invalid)\n\n| a |\n| - |\n| `b` |');
    yield runOutsideSandbox('echo hello', 'To greet.');
  });
  const { page } = app;

  await expect(button(page, 'Try the demo')).toBeVisible();
  await expectAccessibleInBothThemes(page);
  const { tile } = await addAgent(app, 'One');
  await expect(tile).toHaveAttribute('data-status', 'needs-you');
  await tile.getByRole('button', { name: 'notes.md' }).click();
  await expectAccessibleInBothThemes(page);
  await button(page, 'New agent').click();
  await expect(page.getByRole('textbox', { name: 'Prompt' })).toBeFocused();
  await expectAccessibleInBothThemes(page);
});
