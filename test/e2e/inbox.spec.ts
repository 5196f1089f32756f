import { EventEmitter, once } from 'node:events';
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import {
  addFile,
  callFunction,
  callMcp,
  refuse,
  runOutsideSandbox,
  say,
} from '../../src/main/demo/script.js';
import { MCP_CONFIG } from '../support/mcp-config.js';
import { addAgent, button, echo, messageBox } from './agents.js';
import { expectAccessibleInBothThemes } from './support/accessible.js';
import { expect, test, tileOf } from './support/fixtures.js';

const rowsOf = (page: Page) => page.getByRole('region', { name: 'Inbox' }).getByRole('button');
const detailOf = (page: Page) => page.getByRole('region', { name: 'Selected entry' });

/** Presses a key once the button that it stands for is ready. */
async function press(page: Page, key: string, name: string) {
  await expect(detailOf(page)).not.toContainText('Looking for changed scripts');
  await expect(button(detailOf(page), name)).toBeEnabled();
  await page.keyboard.press(key);
}

const FORMATS = ['CSV', 'JSON'].map((label) => ({ label, description: `As ${label}.` }));
const QUESTION = { id: 'format', header: 'Format', question: 'Which format?', options: FORMATS };

test('twelve agents go from a pasted list through mixed asks to the end, with no mouse', async ({
  newWorld,
  startApp,
}) => {
  const heard: Record<string, string> = {};
  const installs = Array.from({ length: 8 }, (_, at) => `Install ${at + 1}`);
  // Each kind waits for the one before, which fixes their order in the inbox.
  const kinds = ['Delete', 'Question', 'Order'];
  const turns = new EventEmitter();
  const gates = Object.fromEntries(kinds.map((kind) => [kind, once(turns, kind)]));
  const world = await newWorld(async function* ({ prompt }) {
    await gates[prompt];
    if (prompt === 'Install 2') yield addFile('package.json', '{}');
    if (prompt.startsWith('Install')) yield runOutsideSandbox('touch installed', 'To install.');
    if (prompt === 'Delete') yield runOutsideSandbox('rm README.md', 'To tidy up.');
    if (prompt === 'Order') heard.Order = yield callMcp('shop', 'order');
    if (prompt === 'Question') {
      heard.Question = yield callFunction('request_user_input', { questions: [QUESTION] });
    }
    yield prompt === 'Fail' ? refuse(400, { message: 'Refused.' }) : say('Finished.');
  });
  appendFileSync(
    join(world.env.CODEX_HOME, 'config.toml'),
    'default_mode_request_user_input = true\n' + MCP_CONFIG,
  );
  const app = await startApp(world);
  const { page } = app;
  const { keyboard } = page;
  const [rows, detail] = [rowsOf(page), detailOf(page)];
  await page.setViewportSize({ width: 1280, height: 1000 });
  await app.trustRepository();
  await expect(page.getByText('No agents here yet')).toBeVisible();

  await keyboard.press('ControlOrMeta+i');
  await expect(page.getByRole('textbox', { name: 'Prompt' })).toBeFocused();
  await keyboard.insertText([...installs, ...kinds, 'Fail'].join('\n'));
  for (const key of ['Tab', 'Space', 'Enter']) await keyboard.press(key);
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.locator('article[data-status=needs-you]')).toHaveCount(8, { timeout: 90_000 });
  await expect(tileOf(page, 'Fail')).toHaveAttribute('data-status', 'failed');
  await expect(button(tileOf(page, 'Install 1'), 'Allow for all 8…')).toBeVisible();
  for (const title of kinds) {
    turns.emit(title);
    await expect(tileOf(page, title)).toHaveAttribute('data-status', 'needs-you');
  }
  const agents = Object.values((await app.fleet()).agents);
  const cwdOf = (title: string) => agents.find((agent) => agent.title === title)!.cwd;

  await keyboard.press('ControlOrMeta+u');
  await expect(rows).toHaveText([/^Install \d \+7/, /^Delete/, /^Question/, /^Order/, /^Fail/]);
  await expect(rows.first()).toBeFocused();
  for (const title of installs) {
    await expect(detail.getByRole('listitem').filter({ hasText: cwdOf(title) })).toContainText(
      title === 'Install 2' ? 'Changed package.json' : 'No manifest or script changed',
    );
  }
  await expect(button(detail, 'Allow for all 8')).toBeEnabled();
  await expectAccessibleInBothThemes(page);
  await press(page, 'a', 'Allow for all 8');

  await expect(detail).toContainText('rm README.md');
  await press(page, 'd', 'Deny');
  await press(page, '2', 'JSON');

  await expect(button(detail, 'Submit')).toBeEnabled();
  await expectAccessibleInBothThemes(page);
  const name = detail.getByRole('textbox', { name: 'Name' });
  while (!(await name.evaluate((box) => box === document.activeElement)))
    await keyboard.press('Tab');
  await keyboard.type('Add a jacket');
  await keyboard.press('Escape');
  await expect(rows.first()).toBeFocused();
  await expect(name).toHaveValue('Add a jacket');
  await name.press('Enter');

  await expect(detail).toContainText('Refused.');
  await expect(button(detail, 'Continue')).toBeEnabled();
  await expectAccessibleInBothThemes(page);
  await press(page, 'c', 'Continue');

  await expect(page.getByText('12 done')).toBeVisible();
  for (let left = 12; left > 0; left--) {
    await expect(rows).toHaveCount(left);
    await press(page, 'e', 'Mark as read');
  }
  await expect(page.getByText('Nothing needs you')).toBeVisible();
  await expectAccessibleInBothThemes(page);

  expect(installs.filter((title) => existsSync(join(cwdOf(title), 'installed')))).toEqual(installs);
  expect(existsSync(join(cwdOf('Delete'), 'README.md'))).toBe(true);
  expect(heard.Question).toContain('JSON');
  expect(heard.Order).toContain('Add a jacket');
});

test('a key press never lands on an ask that appeared a moment before', async ({ startApp }) => {
  const app = await startApp(async function* ({ prompt }) {
    yield runOutsideSandbox(
      prompt === 'Other' ? `touch made other${'\n#'.repeat(100)}` : 'touch made',
      'To make it.',
    );
    yield say('Finished.');
  });
  const { page } = app;
  await expect(button(page, 'Needs you')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+u');
  /** Presses A in the very frame in which the selected entry first shows `text`. */
  const pressOnSight = (text: string) =>
    page.evaluate(async (awaited) => {
      const isShown = () =>
        document.querySelector('[aria-label="Selected entry"]')?.textContent.includes(awaited);
      while (!isShown()) await new Promise(requestAnimationFrame);
      document.activeElement!.dispatchEvent(
        new KeyboardEvent('keydown', { key: 'a', bubbles: true }),
      );
    }, text);

  // In an empty inbox, then as it joins a group that was ready, then as it moves up.
  await Promise.all([pressOnSight('touch made'), addAgent(app, 'First')]);
  await expect(button(detailOf(page), 'Allow')).toBeEnabled();
  await Promise.all([pressOnSight('Second'), addAgent(app, 'Second')]);
  await addAgent(app, 'Other');
  await expect(rowsOf(page)).toHaveText([/^First \+1/, /^Other/]);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('o');
  await expect(messageBox(tileOf(page, 'Other'))).toBeFocused();
  await page.keyboard.press('Escape');
  await button(tileOf(page, 'Second'), 'Allow for all 2…').click();
  await Promise.all([pressOnSight('made other'), press(page, 'd', 'Deny for all 2')]);

  // Nor does it allow a command whose end has not been on screen.
  const request = detailOf(page).getByRole('group', { name: 'Request' });
  await press(page, 'a', 'Allow');
  expect(await request.evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(0);
  await press(page, 'd', 'Deny');

  await expect(page.getByText('3 done')).toBeVisible();
  const agents = Object.values((await app.fleet()).agents);
  expect(agents.filter(({ cwd }) => existsSync(join(cwd, 'made')))).toEqual([]);
});

test('the palette reaches actions, agents and threads, and the shortcuts are listed', async ({
  startApp,
}) => {
  const app = await startApp(echo);
  const { page } = app;
  await page.setViewportSize({ width: 800, height: 600 });
  const login = await addAgent(app, 'Limit logins', 'Mind the zeppelin');
  const exports = await addAgent(app, 'Export orders');
  for (const { tile } of [login, exports]) await expect(tile).toContainText('unread');
  async function choose(query: string, first: RegExp) {
    await page.keyboard.press('ControlOrMeta+k');
    await expect(page.getByRole('combobox')).toBeFocused();
    await page.keyboard.type(query);
    await expect(page.getByRole('option').first()).toHaveText(first);
    await page.keyboard.press('Enter');
  }

  await choose('exp ord', /^Export orders/);
  await expect(messageBox(exports.tile)).toBeFocused();
  await expect(exports.tile).not.toContainText('unread');
  await expect(login.tile).toContainText('unread');

  await choose('zeppelin', /zeppelin/);
  await expect(messageBox(login.tile)).toBeFocused();

  await choose('rename export', /^Rename Export orders/);
  await expect(page.getByRole('textbox', { name: 'Title' })).toHaveValue('Export orders');
  await page.keyboard.press('Escape');

  await page.keyboard.press('ControlOrMeta+e');
  await expect(exports.tile).toBeHidden();
  await page.keyboard.press('ControlOrMeta+k');
  await expect(page.getByRole('option', { name: 'New agent' })).toBeVisible();
  await expectAccessibleInBothThemes(page);
  await page.keyboard.press('Escape');
  await expect(messageBox(login.tile)).toBeFocused();
  await expect(exports.tile).toBeHidden();

  // Escape closes what is inside the tile first, and a terminal keeps its keys.
  await page.keyboard.type('/');
  await expect(page.getByRole('option').first()).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('option')).toHaveCount(0);
  await page.keyboard.press('ControlOrMeta+f');
  await expect(page.getByRole('search').locator('input')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('search')).toBeHidden();
  await choose('open terminal', /^Open terminal Limit logins/);
  const terminal = page.locator('.xterm textarea');
  await expect(terminal).toBeFocused();
  for (const key of ['Escape', 'Control+k', 'Control+e']) await page.keyboard.press(key);
  await expect(terminal).toBeFocused();
  await expect(exports.tile).toBeHidden();
  await page.keyboard.press(process.platform === 'darwin' ? 'Meta+k' : 'Control+Shift+k');
  await expect(page.getByRole('combobox')).toBeFocused();
  await page.keyboard.press('Escape');

  await button(login.tile, 'More').click();
  await expect(
    page.getByRole('group', { name: 'Tile' }).getByRole('menuitem').first(),
  ).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('menu')).toBeHidden();

  await page.keyboard.press('ControlOrMeta+/');
  await expect(page.getByRole('dialog')).toContainText(/Next that needs me(Ctrl\+|⌘)J/);
  await expectAccessibleInBothThemes(page);
});

test('a tab in the background notifies, and the notification leads to the tile', async ({
  startApp,
}) => {
  const app = await startApp(async function* () {
    yield runOutsideSandbox('true', 'It needs to.');
  });
  const { page } = app;
  // A headless browser shows no notifications, and its tabs are always in front.
  await page.addInitScript(() => {
    const shown: unknown[] = ((window as any).shown = []);
    (window as any).Notification = class extends EventTarget {
      static permission = 'granted';
      close() {}
      constructor(title, { body }) {
        super();
        shown.push(Object.assign(this, { text: `${title}: ${body}` }));
      }
    };
    const frame = requestAnimationFrame;
    Object.defineProperty(document, 'hidden', { value: false, writable: true });
    window.requestAnimationFrame = (draw) => (document.hidden ? 0 : frame(draw));
  });
  await page.reload();
  const setHidden = (hidden: boolean) =>
    page.evaluate(`document.hidden = ${hidden};
      document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))`);

  const seen = await addAgent(app, 'Seen');
  await expect(seen.tile).toHaveAttribute('data-status', 'needs-you');
  expect(await page.title()).toBe('Weft');

  await setHidden(true);
  const missed = await addAgent(app, 'Missed');
  await expect.poll(() => page.title()).toBe('(2) Weft');
  expect(await page.evaluate('shown.map(({ text }) => text)')).toEqual(['Missed: Needs approval']);

  await setHidden(false);
  await page.evaluate(`shown[0].dispatchEvent(new Event('click'))`);
  await expect(messageBox(missed.tile)).toBeFocused();
  expect(await page.title()).toBe('Weft');
});
