import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitFiles, git, writeFiles } from '../support/repository.js';
import { button, echo } from './agents.js';
import { expectAccessible } from './support/accessible.js';
import { expect, test, tileOf } from './support/fixtures.js';

test('a project is set up from a proposal, then from weft.json, on the base that is chosen', async ({
  startApp,
}) => {
  const app = await startApp(echo);
  const { page } = app;
  const { repository } = app.world;
  const dialog = page.getByRole('dialog');
  const field = (name: string) => dialog.getByLabel(name, { exact: true });
  commitFiles(repository, { '.gitignore': '.env', 'package.json': '{"scripts":{"test":"x"}}' });
  git(repository, 'switch', '--create', 'release');
  commitFiles(repository, { '.codex/config.toml': 'model_verbosity = "low"\n' });
  git(repository, 'switch', 'main');
  writeFiles(repository, { '.env': 'KEY=1', 'draft.txt': 'half done' });

  await button(page, 'Open a folder').click();
  await field('Path').fill(repository);
  await field('Path').press('Enter');
  await button(dialog, 'Trust').click();
  await expect(field('Check')).toHaveValue('npm test');
  await expect(field('Copy')).toHaveValue('.env');
  await expect(button(dialog, 'Add the npm cache')).toBeVisible();
  await field('Set-up').fill('cat .env; echo; echo no registry; exit 7');
  await field('Agents and checks may use the network').check();
  await field('Run the check').selectOption('landing');
  await field('Extra folders they may write').fill('cache');
  await button(dialog, 'Confirm').click();
  await expect(dialog.getByRole('alert')).toContainText('not a full path');
  await expectAccessible(page);
  const cache = join(app.world.folder, 'cache');
  await field('Extra folders they may write').fill(cache);
  await button(dialog, 'Confirm').click();
  await expect(dialog).toBeHidden();
  const settings = { network: true, checkWhen: 'landing', writableFolders: [cache] };
  expect((await app.fleet()).projects).toMatchObject([{ settings }]);

  await button(page, 'New agent').click();
  await field('Prompt').fill('First');
  await expect(dialog).toContainText('in 1 file, which the agent won’t see');
  await field('Copy my uncommitted changes in').check();
  await expectAccessible(page);
  await button(dialog, 'Start').click();
  const first = tileOf(page, 'First');
  await expect(first).toContainText('exit code 7');
  await expect(first.getByRole('group', { name: 'Set-up output' })).toHaveText('KEY=1 no registry');
  await expectAccessible(page);
  await button(first, 'Skip').click();
  await expect(first).toContainText('Heard: First');
  const [agent] = Object.values((await app.fleet()).agents);
  expect(readFileSync(join(agent.cwd, 'draft.txt'), 'utf8')).toBe('half done');

  writeFiles(repository, { 'weft.json': '{"setup": "echo ready", "run": "serve"}' });
  await button(page, 'New agent').click();
  await field('Prompt').fill('Second');
  await field('Workspace').selectOption('An existing branch');
  await expect(field('Branch to take over')).toHaveValue('release');
  await expect(button(dialog, 'Review commands')).toBeVisible();
  await expectAccessible(page);
  await button(dialog, 'Start').click();
  const second = tileOf(page, 'Second');
  await button(second, 'Review and confirm').click();
  await expect(dialog).toContainText('Changedecho readyIt was cat .env');
  await expectAccessible(page);
  await button(dialog, 'Confirm').click();
  await expect(second).toContainText('The .codex folder');
  await button(second, 'Review and confirm').click();
  await expect(dialog).toContainText('model_verbosity = "low"');
  await expectAccessible(page);
  await button(dialog, 'Trust').click();
  await expect(second).toContainText('Heard: Second');

  await button(page, 'Configure project').click();
  await expect(field('Run the check')).toHaveValue('landing');
  await expect(button(dialog, 'Save')).toBeVisible();
});
