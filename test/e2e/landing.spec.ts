import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import { run, say, type Script } from '../../src/main/demo/script.js';
import { commitFiles, git } from '../support/repository.js';
import { addAgent, button } from './agents.js';
import { expectAccessible, expectAccessibleInBothThemes } from './support/accessible.js';
import { expect, test } from './support/fixtures.js';

const SHOP = `export const name = 'Shop';

export const currency = 'EUR';

export const locale = 'de';

export const limit = 10;
`;

const CHECK = `import { readdirSync } from 'node:fs';
for (const name of readdirSync('src')) await import('./src/' + name);
`;

const INSTALL = 'npm install --offline --no-audit --no-fund --no-update-notifier';
const LOCK = `${INSTALL} --package-lock-only --cache node_modules/.cache`;

const edit = (file: string, from: string, to: string) =>
  `sed 's/${from}/${to}/' ${file} > edited && mv edited ${file}`;

const COMMANDS = {
  'Rename the shop': edit('src/shop.js', 'Shop', 'Store'),
  'Raise the limit': edit('src/shop.js', '10', '20'),
  'Translate the name': edit('src/shop.js', 'Shop', 'Laden'),
  'Rename the tax': edit('src/tax.js', 'tax', 'vat'),
  'Use the tax': `echo "import { tax } from './tax.js';" > src/price.js`,
  'Add a dependency': [
    'mkdir -p vendor/pad',
    `echo '{"name":"pad","version":"1.0.0","scripts":{"postinstall":"echo > built.log"}}' > vendor/pad/package.json`,
    'echo "exports.pad = 1;" > vendor/pad/index.js',
    `echo "import 'pad';" > src/label.js`,
    `${LOCK} --ignore-scripts file:vendor/pad`,
  ].join(' && '),
};

const RESOLVE = `grep -v -e '^[<=>]' -e Laden src/shop.js | sed 's/Store/Store, Laden/' > edited && mv edited src/shop.js`;

const script: Script = async function* ({ prompt }) {
  yield run(COMMANDS[prompt] ?? RESOLVE);
  yield say('That is done.');
};

test('five agents and a new dependency go from six branches to one green main', async ({
  newWorld,
  startApp,
  weft,
}) => {
  test.slow();
  const world = await newWorld(script);
  const root = world.repository;
  git(root, 'config', 'user.name', 'The User');
  git(root, 'config', 'user.email', 'user@example.invalid');
  const commands = { setup: INSTALL, check: 'node check.js' };
  commitFiles(root, {
    '.gitignore': 'node_modules\n*.log\n',
    'package.json': '{ "name": "shop", "type": "module" }\n',
    'check.js': CHECK,
    'src/shop.js': SHOP,
    'src/tax.js': 'export const tax = 19;\n',
  });
  const uncommitted = Buffer.from('# Sample\r\nHalf a thought \xff', 'latin1');
  writeFileSync(join(root, 'README.md'), uncommitted);
  const app = await startApp(world);
  const { page } = app;
  await page.setViewportSize({ width: 1600, height: 1000 });
  const project = await app.trustRepository();
  const setCommands = (wanted: object) =>
    app.api.projects.confirm({ id: project.id, commands: { copy: [], ...wanted } });
  await setCommands({ check: commands.check });

  const dialog = page.getByRole('dialog');
  const subjects = () =>
    git(root, 'log', '--format=%s', 'main').split('\n').slice(0, -2).toReversed();
  async function finish(title: keyof typeof COMMANDS) {
    const agent = await addAgent(app, title);
    await expect(agent.tile).toContainText('passed');
    return agent;
  }
  async function land(tile: Locator) {
    await button(tile, 'Land').click();
    await button(dialog, 'Land').click();
  }

  const [name, limit] = [await finish('Rename the shop'), await finish('Raise the limit')];
  await button(limit.tile, 'Review').click();
  const pane = page.getByRole('region', { name: 'Workspace' });
  await expect(pane).toContainText('merges cleanly into main');
  await expect(pane).not.toContainText('conflict');
  await expectAccessible(page);
  await button(page, 'Back to the wall').click();

  const rival = await finish('Translate the name');
  const [rename, use] = [await finish('Rename the tax'), await finish('Use the tax')];
  await expect(rival.tile).toContainText('Conflicts with Rename the shop');
  await expect(limit.tile).not.toContainText('Conflicts');
  expect(subjects()).toEqual([]);

  await button(page, 'Land 5 finished').click();
  await dialog.getByText('Edit the message').first().click();
  await dialog.getByRole('textbox').fill('Call it a store');
  await expectAccessible(page, '[role=dialog]');
  await button(dialog, 'Land 5 agents').click();
  await expect(use.tile).toContainText('fails on this work merged with main');
  await expect(rival.tile).toContainText('It conflicts with main in src/shop.js');
  for (const { tile } of [name, limit, rename]) await expect(tile).toContainText('Landed on main');
  expect(subjects()).toEqual(['Call it a store', 'Raise the limit', 'Rename the tax']);
  await expect(page.getByText('2 need you')).toBeVisible();
  await expectAccessibleInBothThemes(page);
  await button(use.tile, 'Output').click();
  await expect(dialog).toContainText("does not provide an export named 'tax'");
  await button(dialog, 'Close').click();

  await button(rival.tile, 'Ask to resolve').click();
  await expect(rival.tile.getByText('That is done.')).toHaveCount(2);
  await land(rival.tile);
  await button(rival.tile, 'Undo').click();
  await expect(button(rival.tile, 'Land')).toBeVisible();
  expect(subjects()).toHaveLength(3);
  const landing = await weft(['land', rival.id, use.id], world.env).finished;
  expect(landing.stdout).toContain(`${rival.id}  Landed on main`);
  expect(landing.stderr).toContain(`${use.id} did not land`);
  expect(landing.code).toBe(1);
  expect(readFileSync(join(root, 'src/shop.js'), 'utf8')).toBe(
    SHOP.replace('Shop', 'Store, Laden').replace('10', '20'),
  );

  // Its own check fails, as the sandbox has installed nothing. The landing worktree is set up anew.
  const dependent = await addAgent(app, 'Add a dependency');
  await expect(dependent.tile).toContainText('Check failed');
  await setCommands(commands);
  await button(dependent.tile, 'Land').click();
  await expect(dialog.getByRole('note')).toContainText('vendor/pad/package.json');
  await expect(dialog).toContainText(INSTALL);
  await expectAccessible(page, '[role=dialog]');
  await button(dialog, 'Land').click();
  await expect(dependent.tile).toContainText('Landed on main');

  expect(subjects().slice(3)).toEqual(['Translate the name', 'Add a dependency']);
  expect(git(root, 'status', '--short')).toBe('M README.md');
  expect(readFileSync(join(root, 'README.md'))).toEqual(uncommitted);
});
