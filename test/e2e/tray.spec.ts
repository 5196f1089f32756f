import { EventEmitter, once } from 'node:events';
import { runOutsideSandbox, say, type Script } from '../../src/main/demo/script.js';
import { addAgent, echo, liveText, messageBox } from './agents.js';
import type { App } from './support/app.js';
import { expect, tileOf } from './support/fixtures.js';
import { test } from './support/sshd.js';

test.use({ door: 'electron' });

// Chromium's sandbox does not start as root.
const asRoot = process.getuid?.() === 0 && { ELECTRON_DISABLE_SANDBOX: '1' };

const works: Script = async function* () {
  yield say(liveText());
};

/** Records what the app tells the system, which has no tray or notifications on a bare display. */
async function watchSystem({ electron }: App) {
  await electron.evaluate(({ app, dialog, Notification, Tray }) => {
    const system: any = ((globalThis as any).system = { notifications: [], questions: [] });
    Tray.prototype.setToolTip = (text) => void (system.tray = text);
    Notification.prototype.show = function () {
      system.notifications.push(this);
    };
    app.setBadgeCount = (count) => Boolean((system.badge = count));
    dialog.showMessageBox = async (_window: unknown, { message, cancelId }: any = {}) => {
      system.questions.push(message);
      return { response: cancelId, checkboxChecked: false };
    };
  });
  return () =>
    electron.evaluate(({ BrowserWindow, powerSaveBlocker }) => {
      const { notifications, ...system } = (globalThis as any).system;
      return {
        ...system,
        notifications: notifications.map(({ title, body }) => `${title}: ${body}`),
        isKeptAwake: [0, 1, 2].some((id) => powerSaveBlocker.isStarted(id)),
        windows: BrowserWindow.getAllWindows().length,
      };
    });
}

const closeWindow = ({ electron }: App) =>
  electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.close());

const quit = ({ electron }: App) =>
  electron.evaluate(({ app }) => void setImmediate(() => app.quit()));

test('work goes on in the tray, and a notification or a launch brings the window back', async ({
  startApp,
  weft,
}) => {
  const model = new EventEmitter();
  const mayAsk = once(model, 'ask');
  const app = await startApp(async function* () {
    await mayAsk;
    yield runOutsideSandbox('true', 'It needs to.');
  });
  const system = await watchSystem(app);
  await addAgent(app, 'One');
  await expect.poll(system).toMatchObject({ tray: 'Weft: 1 working', isKeptAwake: true });

  await closeWindow(app);
  await expect.poll(system).toMatchObject({ windows: 0, notifications: [] });
  model.emit('ask');
  await expect.poll(system).toMatchObject({
    tray: 'Weft: 1 needs you',
    isKeptAwake: false,
    notifications: ['One: Needs approval'],
    badge: 1,
  });

  const opened = app.electron.waitForEvent('window');
  await app.electron.evaluate(() => void (globalThis as any).system.notifications[0].emit('click'));
  await expect(messageBox(tileOf(await opened, 'One'))).toBeFocused();

  await closeWindow(app);
  await expect.poll(system).toMatchObject({ windows: 0 });
  const reopened = app.electron.waitForEvent('window');
  await weft([], { ...app.world.env, ...asRoot }).finished;
  await expect(tileOf(await reopened, 'One')).toHaveAttribute('data-status', 'needs-you');
});

test('quitting with an agent at work asks first, but a signal does not', async ({ startApp }) => {
  const app = await startApp(works);
  const system = await watchSystem(app);
  const { tile } = await addAgent(app, 'One');
  await expect.poll(system).toMatchObject({ tray: 'Weft: 1 working' });

  await quit(app);
  await expect.poll(system).toMatchObject({ questions: ['Quit and interrupt an agent at work?'] });
  await expect(tile).toHaveAttribute('data-status', 'working');

  const child = app.electron.process();
  child.kill();
  await expect.poll(() => child.exitCode).toBe(0);
});

test('a shutdown quits without asking, however the system tells of it', async ({ startApp }) => {
  for (const event of ['shutdown', 'session-end']) {
    const app = await startApp(works);
    const system = await watchSystem(app);
    await addAgent(app, 'One');
    await expect.poll(system).toMatchObject({ tray: 'Weft: 1 working' });
    const child = app.electron.process();
    await app.electron.evaluate(({ BrowserWindow, powerMonitor }, name) => {
      const source = name === 'shutdown' ? powerMonitor : BrowserWindow.getAllWindows()[0]!;
      setImmediate(() => source.emit(name));
    }, event);
    await expect.poll(() => child.exitCode).toBe(0);
  }
});

test('attached to another host, it quits without asking', async ({ newWorld, startApp, weft }) => {
  const world = await newWorld(works);
  await weft(['serve'], world.env).url();
  const app = await startApp(world);
  const system = await watchSystem(app);
  const { id } = await addAgent(app, 'One');
  await expect.poll(system).toMatchObject({ tray: 'Weft: 1 working' });

  const child = app.electron.process();
  await quit(app);
  await expect.poll(() => child.exitCode).toBe(0);
  await expect.poll(async () => (await app.fleet()).agents[id]!.status).toBe('working');
});

test('the native menu runs the actions, and closing an idle window quits', async ({ startApp }) => {
  const app = await startApp(echo);
  const { page, electron } = app;
  const { tile } = await addAgent(app, 'One');
  await expect(tile).toHaveAttribute('data-status', 'done');
  const item = (label: string, { click = false } = {}) =>
    electron.evaluate(
      ({ Menu }, wanted) => {
        const found = Menu.getApplicationMenu()!
          .items.flatMap(({ submenu }) => submenu!.items)
          .find((each) => each.label === wanted.label)!;
        if (wanted.click) found.click();
        return { enabled: found.enabled, keys: found.accelerator };
      },
      { label, click },
    );

  expect(await item('New agent')).toEqual({ enabled: true, keys: 'CmdOrCtrl+N' });
  expect(await item('Rename')).toMatchObject({ enabled: false });
  await item('Next tile', { click: true });
  await expect.poll(() => item('Rename')).toMatchObject({ enabled: true });
  await item('Rename', { click: true });
  await expect(page.getByRole('textbox', { name: 'Title' })).toHaveValue('One');

  test.skip(process.platform === 'darwin', 'There an app outlives its windows.');
  const child = electron.process();
  await closeWindow(app);
  await expect.poll(() => child.exitCode).toBe(0);
});

test('a remote host’s agents count in the tray, and notify under its name', async ({
  newShell,
  sshdFor,
  startApp,
}) => {
  const model = new EventEmitter();
  const mayAsk = once(model, 'ask');
  const far = await newShell(async function* () {
    await mayAsk;
    yield runOutsideSandbox('true', 'It needs to.');
  });
  const { command, wire } = await sshdFor(far);
  const app = await startApp(echo);
  const system = await watchSystem(app);
  await app.api.remotes.add({ name: 'box', command: command() });
  await far.detach('Far');
  await expect(tileOf(app.page, 'Far').getByTitle('On box')).toBeVisible();
  await expect.poll(system).toMatchObject({ tray: 'Weft: 1 working', isKeptAwake: false });

  await closeWindow(app);
  await expect.poll(system).toMatchObject({ windows: 0 });
  model.emit('ask');
  await expect.poll(system).toMatchObject({ notifications: ['Far · box: Needs approval'] });
  wire.cut();
  await expect.poll(system).toMatchObject({ tray: 'Weft: no agent at work' });
});
