import { EventEmitter, once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hitUsageLimit, say } from '../../src/main/demo/script.js';
import { MAX_QUEUED_PROMPTS } from '../../src/shared/limits.js';
import { PICTURE } from '../support/picture.js';
import { addAgent, button, echo, liveText, messageBox } from './agents.js';
import { expectAccessible } from './support/accessible.js';
import { expect, test, tileOf } from './support/fixtures.js';

const CONTINUE = 'Continue from where you left off.';

const giveFile = (box, way: 'paste' | 'drop', name, base64) =>
  box.evaluate(
    (area, file) => {
      const data = new DataTransfer();
      const bytes = Uint8Array.from(atob(file.base64), (byte) => byte.charCodeAt(0));
      data.items.add(new File([bytes], file.name, { type: 'image/png' }));
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      area.dispatchEvent(new (file.way === 'paste' ? ClipboardEvent : DragEvent)(file.way, init));
    },
    { way, name, base64 },
  );

test('prompts are queued, edited, reordered, steered and recalled', async ({ startApp }) => {
  const gate = new EventEmitter();
  const opened = once(gate, 'open');
  let heard: string[] = [];
  const app = await startApp(async function* ({ prompts }) {
    heard = prompts;
    await opened;
    yield say('Fine.');
  });
  const { keyboard } = app.page;
  const { tile } = await addAgent(app, 'Go');
  await expect.poll(() => heard).toEqual(['Go']);
  const box = messageBox(tile);
  const queue = tile.getByRole('list', { name: 'Queue' }).getByRole('listitem');
  for (const text of ['One', 'Two', 'Three', 'Four']) {
    await box.fill(text);
    await box.press('Enter');
  }
  await expect(queue).toHaveText([/One/, /Two/, /Three/, /Four/]);

  await button(queue.first(), 'Edit').press('Alt+ArrowDown');
  await expect(queue).toHaveText([/Two/, /One/, /Three/, /Four/]);
  await keyboard.press('Enter');
  await keyboard.type(' more');
  await keyboard.press('Enter');
  await button(queue.last(), 'Move up').click();
  await expect(queue).toHaveText([/Two/, /One more/, /Four/, /Three/]);
  await button(queue.last(), 'Steer now').click();
  await expect(queue).toHaveCount(3);
  await keyboard.type('Now');
  await keyboard.press('ControlOrMeta+Enter');
  await expect(tile.getByRole('group', { name: 'Conversation' })).toContainText(/Three.*Now.*Two/);
  await expect(tile.getByText('Sending').last()).toHaveCSS('opacity', '1');
  await expectAccessible(app.page);

  await button(queue.last(), 'Edit').click();
  await keyboard.type(', too late');
  gate.emit('open');
  await expect(tile).toHaveAttribute('data-status', 'done');
  expect(heard).toEqual(['Go', 'Three', 'Now', 'Two', 'One more', 'Four']);
  await expect(box).toHaveValue('Four, too late');

  await box.fill('');
  for (const [key, text] of [
    ['Up', 'Now'],
    ['Up', 'Four'],
    ['Down', 'Now'],
    ['Down', ''],
  ]) {
    await box.press(`Arrow${key}`);
    await expect(box).toHaveValue(text);
  }
});

test('a message takes images, files, skills and commands', async ({ startApp }) => {
  const app = await startApp(echo);
  const { page } = app;
  const { keyboard } = page;
  const { id, tile } = await addAgent(app, 'Rich');
  const agent = async () => (await app.fleet()).agents[id];
  await expect(tile).toHaveAttribute('data-status', 'done');
  await expect(tile).toContainText(/\d% context · [\d.]+K tokens/);
  const { cwd } = await agent();
  const skillFolder = join(cwd, '.agents', 'skills', 'tidy-up');
  mkdirSync(skillFolder, { recursive: true });
  writeFileSync(join(skillFolder, 'SKILL.md'), '---\nname: tidy-up\ndescription: Tidies\n---\nGo.');
  writeFileSync(join(cwd, 'login form.ts'), '');

  const box = messageBox(tile);
  await button(tile, 'Maximize').click();
  await giveFile(box, 'drop', 'fake.png', btoa('Only words'));
  await expect(tile.getByRole('alert')).toContainText('fake.png: Only PNG, JPEG');
  await giveFile(box, 'paste', 'shot.png', PICTURE);
  await box.pressSequentially('Fix @logform');
  await expect(tile.getByRole('option')).toHaveText(['login form.ts']);
  await keyboard.press('Enter');
  await keyboard.type('with $tidy');
  await expect(tile.getByRole('option')).toHaveText(['$tidy-upTidies']);
  await keyboard.press('Escape');
  await expect(tile.getByRole('option')).toHaveCount(0);
  await expect(button(tile, 'Back to the wall')).toBeVisible();
  await keyboard.type('-');
  await expect(tile.getByRole('option')).toHaveCount(1);
  await expectAccessible(page);
  await keyboard.press('Tab');
  const text = 'Fix "login form.ts" with $tidy-up ';
  await expect.poll(async () => (await app.fleet()).drafts[id]).toBe(text);

  await page.reload();
  await expect(box).toHaveValue(text);
  const attachments = tile.getByRole('list', { name: 'Attachments' });
  await expect(attachments.getByRole('img')).toHaveJSProperty('naturalWidth', 1);
  await box.press('Enter');
  await expect(tile).toContainText(/Heard:.*Fix "login form.ts"/);
  await expect(tile).toContainText(/Heard:.*<image/);
  await expect(attachments).toBeHidden();

  await keyboard.type('/pl');
  await keyboard.press('Enter');
  await keyboard.press('Enter');
  await expect(button(tile, 'Leave plan mode')).toBeVisible();
  await button(tile, 'Model and access').click();
  const choices = page.getByRole('dialog', { name: 'Model and access' });
  await choices.getByLabel('Effort').selectOption('high');
  await choices.getByLabel('Access').selectOption('Read-only');
  await expect.poll(agent).toMatchObject({ planning: true, effort: 'high', access: 'read-only' });
  await expectAccessible(page);
  await keyboard.press('Escape');
  await expect(choices).toBeHidden();

  await expect(tile).toHaveAttribute('data-status', 'done');
  await box.fill('/fork');
  await box.press('Enter');
  await page.getByRole('dialog').getByRole('button', { name: /^Fork/ }).click();
  await expect(page.getByRole('article')).toHaveCount(2);
});

test('a list starts one agent each only when asked, and one message reaches several', async ({
  startApp,
}) => {
  const app = await startApp(echo);
  const { page } = app;
  const { keyboard } = page;
  await app.trustRepository();
  await app.api.fleet.changeSettings({ defaultAccess: 'read-only', defaultEffort: 'high' });
  async function paste(text) {
    await page
      .getByRole('navigation')
      .getByRole('button', { name: /^New agent/ })
      .press('Enter');
    await expect(page.getByRole('textbox', { name: 'Prompt' })).toBeFocused();
    await keyboard.insertText(text);
  }

  await paste('Both\n- Left\n- Right');
  await keyboard.press('Enter');
  await expect(tileOf(page, 'Both')).toHaveAttribute('data-status', 'done');
  await paste('In billing:\n1. Red\n2. Green');
  await keyboard.press('Tab');
  await keyboard.press('Space');
  await expect(button(page, 'Start 2 agents')).toBeVisible();
  await expectAccessible(page);
  await keyboard.press('Enter');
  await expect(tileOf(page, 'Green')).toContainText(/Heard: In billing:\s*Green/);
  const usual = { access: 'read-only', effort: 'high' };
  expect(Object.values((await app.fleet()).agents)).toMatchObject([usual, usual, usual]);

  for (const title of ['Red', 'Green'])
    await tileOf(page, title).getByLabel('Select', { exact: true }).check();
  await button(page, 'Send a message').click();
  await page.getByRole('dialog', { name: 'Message 2 agents' }).getByRole('textbox').fill('Rebase');
  await expectAccessible(page);
  await keyboard.press('Enter');
  for (const title of ['Red', 'Green'])
    await expect(tileOf(page, title)).toContainText('Heard: Rebase');
  await expect(tileOf(page, 'Both')).not.toContainText('Rebase');
  await expect(button(page, 'Send a message')).toBeHidden();
});

test('a usage limit pauses the fleet, which resumes by itself with every prompt sent once', async ({
  startApp,
}) => {
  let resetsAt = Math.ceil(Date.now() / 1000) + 3600;
  let isLimited = true;
  const heard: Record<string, string[]> = {};
  const app = await startApp(async function* ({ prompts }) {
    if (isLimited) {
      isLimited = resetsAt * 1000 > Date.now() + 60_000;
      return yield hitUsageLimit(resetsAt);
    }
    heard[prompts[0]] = prompts.filter((text) => text !== CONTINUE);
    yield say('Fine.');
  });
  const { page } = app;
  await app.api.fleet.changeSettings({ maxWorking: 1 });
  const tiles = [];
  for (const title of ['First', 'Second', 'Third']) tiles.push((await addAgent(app, title)).tile);
  const banner = page.getByRole('status').filter({ hasText: 'usage limit' });
  await expect(banner).toHaveCount(1);
  await expect(page.getByRole('navigation')).toContainText(/5 hours100%Resets /);
  await messageBox(tiles[0]).fill('More');
  await messageBox(tiles[0]).press('Enter');
  for (const tile of tiles) await expect(tile).toContainText('Paused by the usage limit until');
  await expectAccessible(page);

  // The next try is refused too, but learns of a reset that is near.
  resetsAt = Math.ceil(Date.now() / 1000) + 2;
  await button(banner, 'Try now').click();
  for (const tile of tiles) await expect(tile).toHaveAttribute('data-status', 'done');
  expect(heard).toEqual({ First: ['First', 'More'], Second: ['Second'], Third: ['Third'] });
  await expect(banner).toBeHidden();
});

test('an agent past the working limit says so, and stays selected when it refuses a message', async ({
  startApp,
}) => {
  const app = await startApp(async function* () {
    yield say(liveText());
  });
  const { page } = app;
  await app.api.fleet.changeSettings({ maxWorking: 1 });
  const [busy, full] = [await addAgent(app, 'Busy'), await addAgent(app, 'Full')];
  await expect(full.tile).toContainText('Waiting its turn: 1 agent works at a time');
  const fillers = Array.from({ length: MAX_QUEUED_PROMPTS - 1 }, () => ({
    id: full.id,
    text: 'More',
  }));
  await Promise.all(fillers.map((filler) => app.api.agents.send(filler)));

  for (const { tile } of [busy, full]) await tile.getByLabel('Select', { exact: true }).check();
  await button(page, 'Send a message').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox').fill('Rebase');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('Full: This agent already has 100');
  const outboxOf = async ({ id }) => (await app.fleet()).agents[id].outbox;
  await app.api.agents.unqueue({ id: full.id, promptId: (await outboxOf(full)).at(-1).id });
  await page.keyboard.press('Enter');
  await expect(dialog).toBeHidden();
  for (const agent of [busy, full]) {
    expect((await outboxOf(agent)).filter(({ text }) => text === 'Rebase')).toHaveLength(1);
  }
});
