import { rmSync } from 'node:fs';
import { run, runOutsideSandbox, say } from '../../src/main/demo/script.js';
import { addAgent, button, echo, liveText, messageBox } from './agents.js';
import { expect, test } from './support/fixtures.js';

const paragraphs = (name, count) =>
  Array.from({ length: count }, (_, at) => `${name} ${at}.\n\n`).join('');

const topOf = async (locator) => (await locator.boundingBox()).y;

test('hostile markdown stays text, and only http(s) is a link', async ({ startApp }) => {
  const app = await startApp(async function* () {
    yield say(
      [
        '<script>document.title = "run"</script>',
        '<style>body { display: none }</style>',
        'Inline <img src="x.png" onerror="alert(1)"> &lt;b&gt;',
        '![picture](https://example.invalid/a.png)',
        '[up](../x) [file](file:///notes) [js](javascript:alert(1)) [app](vscode://x)',
        '[web](https://example.invalid/page)',
      ].join('\n\n'),
    );
  });
  const { tile } = await addAgent(app, 'Hostile');
  await expect(tile).toHaveAttribute('data-status', 'done');
  await expect(tile).toContainText('<script>document.title = "run"</script>');
  await expect(tile).toContainText('<img src="x.png" onerror="alert(1)"> <b>');
  await expect(tile).toContainText('up file js app');
  await expect(tile.locator('img, script, style, b')).toHaveCount(0);
  await expect(tile.locator('a')).toHaveText(['Image: picture', 'web']);
  await expect(tile.locator('a[target=_blank][rel=noreferrer]')).toHaveCount(2);
});

test('an approval shows all of its command, hidden characters included', async ({ startApp }) => {
  const lines = Array.from({ length: 199 }, (_, at) => `echo line${at}`);
  const app = await startApp(async function* () {
    yield runOutsideSandbox([...lines, 'echo a\u202eb\x1bc'].join('\n'), 'To print.');
    yield say('Understood.');
  });
  const { tile } = await addAgent(app, 'Asks');
  const request = tile.getByRole('group', { name: 'Request' });
  await expect(request).toContainText('200 lines');
  await expect(request.locator('pre')).toHaveText([...lines, 'echo aU+202EbU+001Bc'].join('\n'));
  await expect(button(request, 'Allow')).not.toBeInViewport();
  await button(request, 'Deny').click();
  await expect(tile).toContainText('Understood.');
});

test('keys that belong to an IME send nothing, and a queued prompt can be removed', async ({
  startApp,
}) => {
  const reply = liveText();
  const app = await startApp(async function* () {
    yield say(reply);
  });
  const { tile } = await addAgent(app, 'Busy', 'The first prompt');
  reply.write('Half a sen');
  await expect(tile).toContainText('Half a sen');
  await expect(tile.getByText('The first prompt')).toHaveCount(1);

  await button(tile, 'Maximize').click();
  await messageBox(tile).fill('にほん');
  for (const key of ['Enter', 'Escape']) {
    await messageBox(tile).dispatchEvent('keydown', { key, isComposing: true });
  }
  await expect(messageBox(tile)).toHaveValue('にほん');
  await expect(button(tile, 'Back to the wall')).toBeVisible();

  await messageBox(tile).press('Enter');
  await expect(messageBox(tile)).toHaveValue('');
  await button(tile, 'Remove from the queue').click();
  await expect(tile).not.toContainText('にほん');

  await button(tile, 'Stop').click();
  await expect(button(tile, 'Continue')).toBeVisible();
  await expect(tile).toContainText(/Half a sen\s*cut off/);
});

test('the line being read stays put, and a tile at the bottom stays there', async ({
  startApp,
}) => {
  const reply = liveText();
  const app = await startApp(async function* () {
    yield say(reply);
  });
  const { page } = app;
  const { tile } = await addAgent(app, 'Long');
  reply.write(`${'Words that wrap. '.repeat(200)}\n\n${paragraphs('Early', 150)}`);
  await expect(tile.getByText('Early 149.')).toBeInViewport();
  await page.setViewportSize({ width: 1280, height: 720 });
  await expect(tile.getByText('Early 149.')).toBeInViewport();

  const read = tile.getByText('Early 40.');
  await read.evaluate((line) => line.scrollIntoView());
  await expect(button(tile, 'Jump to the latest')).toBeVisible();
  const top = await topOf(read);
  reply.write(paragraphs('Late', 50));
  await expect(tile).toContainText('Late 49.');
  await page.setViewportSize({ width: 700, height: 600 });
  await expect.poll(() => topOf(read)).toBeCloseTo(top, -0.5);

  await button(tile, 'Jump to the latest').click();
  await expect(button(tile, 'Jump to the latest')).toBeHidden();
  reply.write(paragraphs('Last', 50));
  await expect(tile.getByText('Last 49.')).toBeInViewport();
});

test('older turns load above the line being read', async ({ startApp }) => {
  const app = await startApp(async function* ({ prompts }) {
    yield say(paragraphs(`Turn ${prompts.length} line`, 8));
  });
  const { id, tile: before } = await addAgent(app, 'Old');
  for (let turn = 2; turn <= 13; turn++) await app.api.agents.send({ id, text: `Prompt ${turn}` });
  await expect(before).toContainText('Turn 13 line 7.');
  await expect(before).toHaveAttribute('data-status', 'done');

  await app.restart();
  const conversation = app.page.getByRole('group', { name: 'Conversation' });
  await expect(conversation.getByText('Turn 13 line 7.')).toBeInViewport();
  await expect(conversation).not.toContainText('Turn 1 line');
  const read = conversation.getByText('Turn 4 line 0.');
  const top = await read.evaluate((line) => {
    line.closest('[role=group]')!.scrollTop = 0;
    return line.getBoundingClientRect().y;
  });
  await expect(conversation).toContainText('Turn 1 line 0.');
  expect(Math.abs((await topOf(read)) - top)).toBeLessThanOrEqual(1);
});

test('a command unfolds to its whole output without moving', async ({ startApp }) => {
  const app = await startApp(async function* () {
    yield say(paragraphs('Before', 60));
    yield run('seq 101 110');
  });
  const { tile } = await addAgent(app, 'Counts');
  await expect(tile).toHaveAttribute('data-status', 'done');
  await expect(tile.locator('pre')).toHaveText('108 109 110');
  const row = tile.getByRole('button', { name: 'seq 101 110' });
  const top = await topOf(row);
  await row.click();
  await expect(tile.getByRole('group', { name: 'Output' })).toContainText('101 102 103');
  await expect(button(tile, 'Jump to the latest')).toBeVisible();
  expect(await topOf(row)).toBe(top);
});

test('a missing workspace is restored from the tile, and the prompt goes on', async ({
  startApp,
}) => {
  const app = await startApp(echo);
  const { id, tile } = await addAgent(app, 'Moved');
  await expect(tile).toHaveAttribute('data-status', 'done');
  const { cwd } = (await app.fleet()).agents[id];
  await app.quit();
  rmSync(cwd, { recursive: true });
  await app.start();

  const reopened = app.page.getByRole('article');
  await messageBox(reopened).fill('Again');
  await messageBox(reopened).press('Enter');
  await button(reopened, 'Restore the workspace').click();
  await expect(reopened).toContainText('Heard: Again');
});

test('a tile’s menu works by keyboard and pointer, from its first press on', async ({
  startApp,
}) => {
  const app = await startApp(echo);
  const { page } = app;
  await app.trustRepository();
  const { tile } = await addAgent(app, 'One');
  const [more, menu] = [button(tile, 'More'), page.getByRole('menu', { name: 'More' })];
  await more.press('Enter');
  await expect(page.locator('[role=menu]:focus-within')).toBeVisible();
  await page.keyboard.press('End');
  await expect(menu.getByRole('menuitem').last()).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(menu).toBeHidden();
  await expect(more).toBeFocused();

  await page.reload();
  await more.click();
  await expect(more).toHaveAttribute('aria-expanded', 'true');
  await more.click();
  await expect(menu).toBeHidden();
});
