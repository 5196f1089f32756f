import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { readTurns, waitFor } from '../../src/main/cli/agents/lookup.js';
import { run, runOutsideSandbox, say, type Script } from '../../src/main/demo/script.js';
import { commandLineFile, manifestPath } from '../../src/main/host/locations.js';
import { deviceCodeRoutes } from '../support/device-code.js';
import { git } from '../support/repository.js';
import { addAgent, button, echo, liveText, messageBox } from './agents.js';
import { attach } from './support/app.js';
import { expect, tileOf } from './support/fixtures.js';
import { isAlive } from './support/shell.js';
import { test } from './support/sshd.js';

async function choose(tile: Locator, action: string) {
  await button(tile, 'More').click();
  await tile.page().getByRole('menuitem', { name: action, exact: true }).click();
}

async function send(tile: Locator, text: string) {
  await messageBox(tile).fill(text);
  await messageBox(tile).press('Enter');
}

async function expectNoViolation(page: Page) {
  expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);
}

const transcriptOf = async (api, id: string) =>
  (await readTurns(api, id)).map(({ items }) => items.map((item: any) => [item.kind, item.text]));

test('a link cut mid-turn is restored with nothing missing, doubled or sent twice', async ({
  newShell,
  sshdFor,
  startApp,
}) => {
  const [uncutText, cutText] = [liveText().end('Before the cut, during it, after it.'), liveText()];
  const texts = [uncutText, cutText];
  const far = await newShell(async function* ({ prompt }) {
    if (prompt === 'Tell it') yield run('echo 你😀é');
    yield say(prompt === 'Tell it' ? texts.shift()! : `Heard: ${prompt}`);
  });
  const { command, wire } = await sshdFor(far);
  const app = await startApp(echo);
  const { page } = app;
  const { id: hostId } = await app.api.remotes.add({ name: 'box', command: command() });
  const relayed = await attach(app.world.home, hostId);
  const { id: projectId } = await relayed.projects.trust({ path: far.repository });
  const direct = await attach(far.home);
  const start = (title: string) => direct.agents.create({ projectId, title, prompt: 'Tell it' });
  const uncut = await start('Uncut');
  for (const text of ['Once', 'Drafted']) await direct.agents.send({ ...uncut, text });
  await waitFor(direct, [uncut.id]);

  const cut = await start('Cut');
  const tile = tileOf(page, 'Cut');
  cutText.write('Before the cut, ');
  await expect(tile).toContainText('Before the cut,');
  await expect(tile).toContainText('Working');

  wire.loseReplies();
  await send(tile, 'Once');
  await expect.poll(() => far.succeed('show', cut.id, '--json')).toContain('Once');
  wire.cut();
  await expect(tile).toContainText('Link down');
  await expect(tile).not.toContainText('Working');
  await expect(page.getByText('2 out of reach')).toBeVisible();
  await expect(page.getByRole('alert')).toContainText(/box cannot be reached[^]*Check the network/);
  await expect(page.getByRole('alert')).toContainText('1 message will be delivered');
  await expectNoViolation(page);
  await send(tile, 'Drafted');
  await expect(tile).toContainText('box cannot be reached. Try again');
  await expect(messageBox(tile)).toHaveValue('Drafted');

  // The prompt whose reply was lost has left the outbox by the time that it comes again.
  cutText.end('during it, after it.');
  await waitFor(direct, [cut.id]);
  wire.restore();
  await app.api.remotes.retry({ id: hostId });
  await expect(tile).toContainText('Heard: Once');
  await expect(messageBox(tile)).toHaveValue('Drafted');
  await messageBox(tile).press('Enter');
  await expect(tile).toContainText('Heard: Drafted');
  await waitFor(direct, [cut.id]);

  const expected = await transcriptOf(direct, uncut.id);
  expect(expected).toHaveLength(3);
  expect(await transcriptOf(direct, cut.id)).toEqual(expected);
  const shown = (title: string) => tileOf(page, title).getByText(/^(Before|Heard|Once|Drafted)/);
  await expect(shown('Cut')).toHaveText(await shown('Uncut').allTextContents());

  wire.cut();
  await expect(tile).toContainText('Link down');
  await messageBox(tile).fill('Typed while it was away');
  await page.reload();
  await expect(page.getByRole('region', { name: 'box' })).toContainText('No link');
  wire.restore();
  await app.api.remotes.retry({ id: hostId });
  await expect(messageBox(tile)).toHaveValue('Typed while it was away');
});

const makesFile: Script = async function* () {
  yield runOutsideSandbox('echo made > made.txt', 'To write it');
  yield say('Made it. See http://localhost:9/made');
};

test('a far host is added, signed in, given work, reviewed and landed on from one wall', async ({
  newShell,
  sshdFor,
  startApp,
}) => {
  let isCodeEntered = false;
  const far = await newShell(
    makesFile,
    { account: 'signed-out' },
    deviceCodeRoutes(() => isCodeEntered),
  );
  git(far.repository, 'config', 'user.name', 'Test');
  git(far.repository, 'config', 'user.email', 'test@example.invalid');
  const { command, wire } = await sshdFor(far);
  const app = await startApp(makesFile);
  const { page } = app;
  const dialog = page.getByRole('dialog');
  const sidebar = page.getByRole('navigation');
  // One path on both hosts is one project id on both.
  const { id: projectId } = await app.api.projects.trust({ path: far.repository });
  await app.api.agents.create({ projectId, prompt: 'Near work' });

  await button(page, 'Settings').click();
  await dialog.getByRole('tab', { name: 'Hosts' }).click();
  await dialog.getByLabel('Name').fill('box');
  await dialog.getByLabel('Command').fill(command());
  await dialog.getByLabel('Command').press('Enter');
  await expect(dialog.getByRole('listitem')).toContainText('Connected');
  await expectNoViolation(page);
  await button(dialog, 'Open a folder').click();
  await dialog.getByLabel('Path').fill(far.repository);
  await button(dialog, 'Open').click();
  await expect(dialog).toContainText(/Trust this folder\?\s*box/);
  await button(dialog, 'Trust').click();
  await expect(page.getByRole('article')).toHaveCount(0);

  await expect(button(page, 'Sign in with ChatGPT')).toHaveCount(0);
  await button(page, 'Use a device code').click();
  await expect(page.getByText('ABCD-1234')).toBeVisible();
  isCodeEntered = true;
  await expect(page.getByText('ABCD-1234')).toHaveCount(0);

  await button(sidebar, 'All projects').click();
  await button(sidebar, 'New agent').click();
  await dialog.getByRole('textbox', { name: 'Prompt' }).fill('Far work');
  await dialog.getByLabel('Host').selectOption('box');
  await expect(dialog.getByRole('textbox', { name: 'Prompt' })).toHaveValue('Far work');
  await button(dialog, 'Start').click();
  const [near, tile] = [tileOf(page, 'Near work'), tileOf(page, 'Far work')];
  await expect(tile.getByTitle('On box')).toBeVisible();
  await expect(page.getByText('2 need you')).toBeVisible();
  wire.cut();
  await expect(button(tile, 'Allow')).toBeDisabled();
  await expect(button(near, 'Allow')).toBeEnabled();
  wire.restore();
  await expect(button(tile, 'Allow')).toBeEnabled();

  await button(sidebar, 'Needs you').click();
  const entries = page.getByRole('region', { name: 'Inbox' }).getByRole('listitem');
  await expect(entries).toHaveText([/^Near work/, /^Far workbox/]);
  await entries.last().click();
  const detail = page.getByRole('region', { name: 'Selected entry' });
  await expect(detail).toContainText(/Far work[^]*No manifest or script changed/);
  await button(detail, 'Allow').click();
  await expect(page.getByText('1 needs you')).toBeVisible();
  await page.keyboard.press('Control+k');
  await page.keyboard.type('Far work');
  await expect(page.getByRole('option').first()).toContainText(/^Far work .* on box/);
  await page.keyboard.press('Enter');
  await expect(tile).toHaveAttribute('data-status', 'done');
  await expect(near).toHaveAttribute('data-status', 'needs-you');
  await expect(tile).toContainText('http://localhost:9/made on box');
  await expect(tile.getByRole('link')).toHaveCount(0);
  await choose(tile, 'Open in editor');
  await expect(page.getByRole('alert')).toContainText(`This workspace is on box, in ${far.home}`);

  await choose(tile, 'Open terminal');
  await expect(page.getByRole('textbox', { name: 'Terminal input' })).toBeFocused();
  await page.keyboard.type('echo "over:${SSH_CONNECTION%% *}:$(cat made.txt)"\n');
  await expect(page.locator('.xterm-rows')).toContainText('over:127.0.0.1:made');
  const pane = page.getByRole('region', { name: 'Workspace' });
  await pane.getByRole('tab', { name: 'Changes' }).click();
  await expect(pane.getByRole('group', { name: 'made.txt', exact: true })).toBeVisible();
  await pane.getByRole('button', { name: /^Land/ }).click();
  await button(dialog, 'Land').click();
  await expect(tile).toContainText('Landed');
  expect(git(far.repository, 'show', 'HEAD:made.txt')).toBe('made');

  await button(page, 'Try the demo').click();
  await expect(page.getByText('Demo, scripted')).toBeVisible();
  await expect(page.getByTitle('On box')).toHaveCount(0);
  await button(page, 'Leave the demo').click();
  await button(page, 'Settings').click();
  await dialog.getByRole('tab', { name: 'Hosts' }).click();
  await button(dialog, 'Remove box').click();
  await button(dialog, 'Close').click();
  await expect(page.getByRole('article')).toHaveCount(1);
  expect(await far.json('ls')).toMatchObject([{ title: 'Far work' }]);
});

test('each reason for having no link reaches the user with its remedy', async ({
  newShell,
  sshdFor,
  startApp,
}) => {
  const far = await newShell(echo);
  const { command, install } = await sshdFor(far);
  const app = await startApp(echo);
  const { tile } = await addAgent(app, 'Near');
  const { id } = await app.api.remotes.add({ name: 'box', command: 'no-such-ssh box' });
  const alert = app.page.getByRole('alert');
  async function says(words: string, message: RegExp) {
    await app.api.remotes.change({ id, command: command(words) });
    await expect(alert).toContainText(message);
  }
  await expect(alert).toContainText('no-such-ssh could not be started: it is not on the PATH');
  await says('unknown-box weft connect', /check the key there.*Host key verification failed/);
  await says('locked-box weft connect', /add that key to ssh-agent.*Permission denied/);
  await says('box no-weft connect', /found no Weft on the far side. Install it there/);

  const older = join(far.folder, 'older');
  cpSync(dirname(commandLineFile()), join(older, 'out/main'), { recursive: true });
  const manifest = { ...JSON.parse(readFileSync(manifestPath(), 'utf8')), version: '0.0.1' };
  writeFileSync(join(older, 'package.json'), JSON.stringify(manifest));
  install(join(older, 'out/main/cli.cjs'));
  await says('box weft connect', /reached Weft 0\.0\.1, and this is .*same version on both sides/);
  await expect(tile).toHaveAttribute('data-status', 'done');

  await app.api.remotes.remove({ id });
  await expect(alert).toHaveCount(0);
  // With no client left, the older host goes by itself.
  const pid = Number(/running as process (\d+)/.exec((await far.weft('ls')).stderr)?.[1]);
  if (pid) await expect.poll(() => isAlive(pid)).toBe(false);
});
