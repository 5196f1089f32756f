import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { PAGE_HEADERS } from '../../src/main/client/index.js';
import { runOutsideSandbox, say, type Script } from '../../src/main/demo/script.js';
import { expect, test, tileOf } from './support/fixtures.js';
import { descendantsOf, survivorsOf } from '../support/processes.js';

test.use({ door: 'electron' });

// Chromium's sandbox does not start as root.
const asRoot = process.getuid?.() === 0 && { ELECTRON_DISABLE_SANDBOX: '1' };

const asks: Script = async function* () {
  yield runOutsideSandbox('true', 'It needs to.');
  yield say('Done.');
};

async function startAsking(app) {
  const { id: projectId } = await app.trustRepository();
  await app.api.agents.create({ projectId, prompt: 'Ask' });
  const tile = tileOf(app.page, 'Ask');
  await expect(tile).toHaveAttribute('data-status', 'needs-you');
  return tile;
}

test('the page is sandboxed, and has the bridge and nothing else', async ({ startApp }) => {
  const { page, electron } = await startApp(asks);
  await expect(page.getByRole('button', { name: 'Try the demo' }).first()).toBeVisible();

  expect(page.url()).toBe('weft://app/');
  expect(await page.evaluate('[typeof require, typeof process, Object.keys(weft)]')).toEqual([
    'undefined',
    'undefined',
    ['connect', 'pickFolder', 'onOpenFolder', 'setMenu', 'onRequest'],
  ]);
  const preferences = await electron.evaluate(({ webContents }) =>
    (webContents.getAllWebContents()[0] as any).getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
  });
  expect(await page.evaluate('Notification.requestPermission()')).toBe('denied');
});

test('the page runs no injected code and loads nothing from elsewhere', async ({ startApp }) => {
  const { page } = await startApp(asks);
  await expect(page.getByRole('main')).toBeVisible();
  const requests: unknown[] = [];
  const elsewhere = createServer((request, response) => {
    requests.push(request.url);
    response.end();
  });
  await once(elsewhere.listen(0, '127.0.0.1').unref(), 'listening');

  await page.evaluate(
    async (url) => {
      const blocked: string[] = ((window as any).blocked = []);
      addEventListener('securitypolicyviolation', (event) => blocked.push(event.violatedDirective));
      for (const [tag, properties] of Object.entries({
        script: { textContent: 'window.ran = true' },
        img: { src: url },
      })) {
        document.body.append(Object.assign(document.createElement(tag), properties));
      }
      await fetch(url).catch(() => {});
    },
    `http://127.0.0.1:${(elsewhere.address() as AddressInfo).port}/`,
  );

  await expect
    .poll(() => page.evaluate('[...new Set(blocked)].sort()'))
    .toEqual(['connect-src', 'img-src', 'script-src-elem']);
  expect(await page.evaluate('window.ran')).toBeUndefined();
  expect(requests).toEqual([]);
  expect(
    await page.evaluate(`fetch('/').then((r) => Object.fromEntries(r.headers))`),
  ).toMatchObject(PAGE_HEADERS);
  expect(await page.evaluate(`fetch('/..%2f..%2fpackage.json').then((r) => r.status)`)).toBe(404);
  elsewhere.close();
});

test('the bridge serves no page but Weft’s own', async ({ startApp }) => {
  const { page, electron } = await startApp(asks);
  await expect(page.getByRole('main')).toBeVisible();
  const callsFrom = async (url: string) => {
    await electron.evaluate(async ({ BrowserWindow, dialog, Menu }, to) => {
      const calls: Set<string> = ((globalThis as any).calls = new Set());
      dialog.showOpenDialog = async () => ({ canceled: !calls.add('dialog'), filePaths: [] });
      // The page that is being left may still set its menu.
      Menu.setApplicationMenu = () => {};
      const { webContents } = BrowserWindow.getAllWindows()[0]!;
      webContents.ipc.prependOnceListener('weft:connect', ({ ports: [port] }) => {
        port!.start = () => void calls.add('connect');
      });
      await webContents.loadURL(to);
      Menu.setApplicationMenu = () => void calls.add('menu');
    }, url);
    await page.evaluate(`weft.connect('local', () => {}, () => {}); weft.setMenu([])`);
    await page.evaluate('weft.pickFolder()');
    return () => electron.evaluate(() => Object.fromEntries((globalThis as any).calls.entries()));
  };
  const foreign = await callsFrom('data:text/html,Another page');
  await electron.evaluate(() => void ((globalThis as any).foreign = (globalThis as any).calls));
  expect(await foreign()).toEqual({});
  await expect
    .poll(await callsFrom('weft://app/'))
    .toEqual({ connect: 'connect', dialog: 'dialog', menu: 'menu' });
  // By now a link for the other page would have been made too.
  expect(await electron.evaluate(() => (globalThis as any).foreign.size)).toBe(0);
});

test('only web links open, and outside the app', async ({ startApp }) => {
  const { page, electron } = await startApp(asks);
  await expect(page.getByRole('main')).toBeVisible();
  await electron.evaluate(({ shell }) => {
    const opened: string[] = ((globalThis as any).opened = []);
    shell.openExternal = async (url) => void opened.push(url);
  });

  await page.evaluate(() => {
    const links = ['file:///nothing', 'other-app://x', '../x', 'https://example.invalid/a'];
    for (const link of links) window.open(link);
    location.href = 'http://example.invalid/b';
  });

  await expect
    .poll(() => electron.evaluate(() => (globalThis as any).opened))
    .toEqual(['https://example.invalid/a', 'http://example.invalid/b']);
  expect(electron.windows().map((window) => window.url())).toEqual(['weft://app/']);
});

test('a crashed page comes back with its turn, draft and approval', async ({ startApp }) => {
  const app = await startApp(asks);
  const tile = await startAsking(app);
  await tile.getByRole('textbox', { name: 'Message' }).fill('Unsent');
  await expect.poll(async () => Object.values((await app.fleet()).drafts)).toEqual(['Unsent']);

  // Playwright gives up on a page that crashed, so the new one is read from the main process.
  await app.electron.evaluate(async ({ webContents }) => {
    const contents = webContents.getAllWebContents()[0]!;
    const reloaded = new Promise((resolve) => contents.once('did-finish-load', () => resolve(0)));
    process.kill(contents.getOSProcessId(), 'SIGKILL');
    await reloaded;
  });

  const read = `[...document.querySelectorAll('article :is(button, textarea, [aria-label=Conversation])')]
    .map((control) => control.value || control.textContent)`;
  await expect
    .poll(() =>
      app.electron.evaluate(
        ({ webContents }, code) => webContents.getAllWebContents()[0]!.executeJavaScript(code),
        read,
      ),
    )
    .toEqual(expect.arrayContaining([expect.stringMatching(/^Ask/), 'Allow', 'Unsent']));
});

test('quitting ends the agents of its own host, and keeps the draft', async ({ startApp }) => {
  const app = await startApp(asks);
  const tile = await startAsking(app);
  const processes = descendantsOf(app.pid);
  await tile.getByRole('textbox', { name: 'Message' }).fill('Typed last');

  await app.restart();

  expect(survivorsOf(processes)).toEqual([]);
  const reopened = tileOf(app.page, 'Ask');
  await expect(reopened).toHaveAttribute('data-status', 'interrupted');
  await expect(reopened.getByRole('textbox', { name: 'Message' })).toHaveValue('Typed last');
});

test('it attaches to a running host, and takes over when that one quits', async ({
  newWorld,
  startApp,
  weft,
}) => {
  const world = await newWorld(asks);
  const server = weft(['serve'], world.env);
  await server.url();
  const app = await startApp(world);
  await startAsking(app);

  await app.restart();
  const tile = tileOf(app.page, 'Ask');
  await expect(tile).toHaveAttribute('data-status', 'needs-you');

  server.process.kill();
  await expect(tile).toHaveAttribute('data-status', 'interrupted');
  await tile.getByRole('button', { name: 'Continue' }).click();
  await expect(tile).toHaveAttribute('data-status', 'needs-you');
});

test('`weft <folder>` opens the folder in the window that is there', async ({ startApp, weft }) => {
  const { page, world, electron } = await startApp(asks);
  await expect(page.getByRole('button', { name: 'Try the demo' }).first()).toBeVisible();

  const second = weft([world.repository], { ...world.env, ...asRoot, ELECTRON_RUN_AS_NODE: '1' });

  await expect(page.getByRole('dialog')).toContainText(world.repository);
  expect(await second.finished).toMatchObject({ code: 0, stdout: '' });
  expect(electron.windows()).toHaveLength(1);
});

test('`weft demo` shows the demo in that window too', async ({ startApp, weft }) => {
  const app = await startApp(asks);
  await expect(app.page.getByRole('button', { name: 'Try the demo' }).first()).toBeVisible();

  const { finished } = weft(['demo'], { ...app.world.env, ...asRoot });

  await expect(app.page.getByRole('article')).toHaveCount(6);
  expect((await finished).code).toBe(0);
  expect((await app.fleet()).agents).toEqual({});
});
