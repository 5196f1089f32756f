import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import { run, say } from '../../src/main/demo/script.js';
import { descendantsOf, survivorsOf } from '../support/processes.js';
import { commitFiles, git, writeFiles } from '../support/repository.js';
import { addAgent, button, messageBox } from './agents.js';
import { expectAccessible } from './support/accessible.js';
import { expect, test, tileOf } from './support/fixtures.js';

const NPM_FLAGS = ['--offline', '--no-audit', '--no-fund', '--no-update-notifier'];

const SERVER = `
const { readFileSync } = require('node:fs');
const read = (name) => readFileSync(name, 'utf8').trim();
require('node:http')
  .createServer((_, response) => response.end([require('greeting'), read('.env'), read('page.txt')].join(' ')))
  .listen(process.env.PORT, '127.0.0.1', () => console.log('Serving http://127.0.0.1:' + process.env.PORT));
`;

/** Loaded into the host, it makes the disk look nearly full once the file `low` exists. */
const DISK = `
const [fs, low] = [require('node:fs'), __dirname + '/low'];
fs.promises.statfs = async () => ({ bsize: 1, bavail: fs.existsSync(low) ? 1.5e9 : 50e9 });
`;

function makeWebProject(root: string) {
  writeFiles(root, {
    'package.json': JSON.stringify({ name: 'site', dependencies: { greeting: 'file:vendor' } }),
    'vendor/package.json': JSON.stringify({ name: 'greeting', version: '1.0.0' }),
    'vendor/index.js': 'module.exports = "Hello";',
    '.gitignore': 'node_modules\n.env\n',
    '.env': 'KEY=secret',
  });
  execFileSync('npm', ['install', '--package-lock-only', ...NPM_FLAGS], { cwd: root });
  commitFiles(root, {
    'server.js': SERVER,
    'weft.json': JSON.stringify({
      setup: `npm ci ${NPM_FLAGS.join(' ')}`,
      run: 'node server.js',
      teardown: 'echo "The database is busy."; exit 1',
      copy: ['.env'],
    }),
  });
}

async function* writePage({ prompt, prompts }) {
  if (prompts.length === 1) yield run(`printf '${prompt}\\r\\n' > page.txt`);
  yield say(`Asked so far: ${prompts.join(', ')}`);
}

async function choose(tile: Locator, action: string) {
  await button(tile, 'More').click();
  await tile.page().getByRole('menuitem', { name: action, exact: true }).click();
}

async function serve(tile: Locator) {
  await choose(tile, 'Run');
  const link = tile.getByRole('link', { name: '127.0.0.1' });
  return (await link.getAttribute('href'))!;
}

const pageAt = async (url: string) => (await fetch(url)).text();

test('three agents are set up and serve at once, and a removed one is restored', async ({
  newWorld,
  startApp,
}) => {
  const world = await newWorld(writePage);
  writeFiles(world.folder, { 'disk.cjs': DISK });
  world.env.NODE_OPTIONS = `--require ${JSON.stringify(join(world.folder, 'disk.cjs'))}`;
  const app = await startApp(world);
  const { page } = app;
  makeWebProject(world.repository);
  const titles = ['Red', 'Green', 'Blue'];
  const agents = await Promise.all(titles.map((title) => addAgent(app, title)));
  const [red, green] = agents;
  await red.tile.getByRole('button', { name: 'Review' }).click();
  const dialog = page.getByRole('dialog');
  await button(dialog, 'Confirm').click();

  const urls = [];
  for (const { tile } of agents) {
    await expect(tile).toHaveAttribute('data-status', 'done');
    urls.push(await serve(tile));
  }
  expect(await Promise.all(urls.map(pageAt))).toEqual(
    titles.map((title) => `Hello KEY=secret ${title}`),
  );
  await button(red.tile, 'Show output').click();
  await expect(red.tile.getByRole('group', { name: 'Run output' })).toContainText('Serving');
  await expectAccessible(page);

  const { cwd } = (await app.fleet()).agents[red.id];
  await choose(red.tile, 'Remove…');
  await expect(dialog).toContainText(/Unlanded.*1 changed file.*page\.txt/);
  await expect(dialog).toContainText(/Deleted for good.*\.env.*node_modules/);
  await button(dialog, 'Remove').click();
  await expect(dialog.getByRole('alert')).toContainText('The database is busy.');
  await expectAccessible(page);
  await button(dialog, 'Remove without teardown').click();
  await expect(dialog).toBeHidden();
  await expect(red.tile).toBeHidden();
  expect(existsSync(cwd)).toBe(false);
  await expect(pageAt(urls[0])).rejects.toThrow('fetch failed');

  await page.getByRole('button', { name: /^Removed/ }).click();
  await button(page, 'Restore Red').click();
  await button(dialog, 'Restore').click();
  await expect(dialog).toBeHidden();
  writeFiles(world.folder, { low: '' });
  await messageBox(red.tile).fill('Again');
  await messageBox(red.tile).press('Enter');
  await expect(red.tile).toContainText('Asked so far: Red, Again');
  expect(readFileSync(join(cwd, 'page.txt'), 'utf8')).toBe('Red\r\n');
  expect(await pageAt(await serve(red.tile))).toBe('Hello KEY=secret Red');

  git(world.repository, 'rm', 'weft.json');
  commitFiles(world.repository, { 'page.txt': 'Green\r\n' });
  await choose(green.tile, 'Close');
  const warning = page.getByRole('alert').filter({ hasText: 'Only 1.5 GB is free' });
  await button(warning, 'Disk use').click();
  await expect(dialog).toContainText(/[\d.]+ [kM]B in 3 worktrees/);
  await button(dialog, 'Remove landed…').click();
  await expect(dialog).toContainText('Green');
  await button(dialog, 'Remove 1 agent').click();
  await expect(button(page, 'Restore Green')).toBeVisible();

  const processes = descendantsOf(app.pid);
  expect(processes.filter(({ command }) => command === 'node server.js')).toHaveLength(2);
  await app.kill();
  await expect.poll(() => survivorsOf(processes)).toEqual([]);
});

test('a terminal keeps its keys, and survives a tile switch and a reload', async ({
  newWorld,
  startApp,
}) => {
  const world = await newWorld(writePage);
  world.env.SHELL = '/bin/sh';
  const app = await startApp(world);
  const { page } = app;
  const screen = page.locator('.xterm-rows');
  const keys = page.getByRole('textbox', { name: 'Terminal input' });
  async function type(line: string) {
    await expect(keys).toBeFocused();
    await page.keyboard.type(`${line}\n`);
  }
  const show = (title: string) =>
    page.getByRole('navigation').getByRole('button', { name: title }).click();

  const [red] = await Promise.all([addAgent(app, 'Red'), addAgent(app, 'Blue')]);
  await expect(red.tile).toHaveAttribute('data-status', 'done');
  await choose(red.tile, 'Open terminal');
  await type('kept=$(cat page.txt); echo "id:$WEFT_AGENT_ID"; cat -v');
  await expect(screen).toContainText(`id:${red.id}`);
  for (const key of ['Escape', 'Control+e', 'Control+k', 'Enter']) await page.keyboard.press(key);
  await expect(screen).toContainText('^[^E^K');
  await page.keyboard.press('Control+d');
  await expectAccessible(page);
  await page.keyboard.press('Control+`');
  await expect(button(page, 'New shell')).toBeFocused();

  await show('Blue');
  await expect(screen).not.toContainText(red.id);
  await show('Red');
  await expect(screen).toContainText(`id:${red.id}`);
  await expect(messageBox(red.tile)).toBeFocused();

  await page.reload();
  await choose(tileOf(page, 'Red'), 'Open terminal');
  await expect(screen).toContainText(`id:${red.id}`);
  await type('echo "still $kept"; exit');
  await expect(screen).toContainText('still Red');
  await expect(page.getByText('The shell has ended.')).toBeVisible();
  await button(page, 'New shell').click();
  await expect(page.getByText('The shell has ended.')).toBeHidden();
  await type('echo "now:$kept:"; sleep 600');
  await expect(screen).toContainText('now::');

  const processes = descendantsOf(app.pid);
  await app.kill();
  await expect.poll(() => survivorsOf(processes)).toEqual([]);
});
