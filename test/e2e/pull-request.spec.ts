import { addFile, say, type Script } from '../../src/main/demo/script.js';
import { makeForge } from '../support/forge.js';
import { addAgent, button, messageBox } from './agents.js';
import { expectAccessibleInBothThemes } from './support/accessible.js';
import { expect, test } from './support/fixtures.js';

const TITLE = 'Export <b>orders</b>';

const script: Script = async function* ({ prompt }) {
  yield addFile(prompt === TITLE ? 'export.ts' : '.github/workflows/ci.yml', 'new');
  yield say('Orders can be exported now.');
};

test.skip(process.platform === 'win32', 'The stand-in for gh is a shell script.');

test('a pull request is opened, updated, and counts as landed once it is squashed', async ({
  newWorld,
  startApp,
}) => {
  const world = await newWorld(script);
  const forge = makeForge(world.folder);
  forge.connect(world.repository);
  const app = await startApp({ ...world, env: { ...world.env, ...forge.env } });
  const { page } = app;
  const { id: projectId } = await app.trustRepository();
  await app.api.projects.configure({ id: projectId, mainAction: 'pull-request' });
  const { tile } = await addAgent(app, TITLE);
  const dialog = page.getByRole('dialog');
  async function command(name: string) {
    await page.keyboard.press('ControlOrMeta+k');
    await page.keyboard.type(name);
    await page.getByRole('option', { name }).click();
  }

  await button(tile, 'Open PR').click();
  const message = dialog.getByRole('textbox', { name: 'Commit message' });
  await expect(message).toHaveValue(`${TITLE}\n\nOrders can be exported now.`);
  await message.fill(`${TITLE} as CSV\n\nFor admins.`);
  await button(dialog, 'Open PR').click();
  await expect(tile.getByRole('link', { name: 'PR #1' })).toHaveAttribute('href', /\/pull\/1$/);
  expect(forge.pulls()).toMatchObject([{ title: `${TITLE} as CSV`, body: 'For admins.' }]);

  const check = { name: '<i>unit</i>', status: 'COMPLETED', conclusion: 'FAILURE' };
  forge.changePull(1, { statusCheckRollup: [check] });
  await expect(dialog).toBeHidden();
  await messageBox(tile).focus();
  await command('Refresh pull request');
  await expect(tile).toContainText('CI failed: <i>unit</i>');

  await messageBox(tile).fill('Fix CI');
  await messageBox(tile).press('Enter');
  await expect(tile).toContainText('newer changes not pushed');
  await expect(button(tile, 'Push update')).toBeEnabled();
  await expectAccessibleInBothThemes(page);
  await button(tile, 'Push update').click();
  await expect(dialog.getByRole('note')).toContainText('.github/workflows/ci.yml');
  await expectAccessibleInBothThemes(page);
  await button(dialog, 'Push update').click();
  await expect(dialog).toBeHidden();
  const { headRefName } = forge.pulls()[0];
  expect(forge.git('log', '--format=%s', `main..${headRefName}`)).toBe(`Fix CI\n${TITLE} as CSV`);

  forge.merge(1);
  await command('Remove landed');
  await expect(dialog).toContainText(TITLE);
  await page.keyboard.press('Escape');
  await expect(tile).toContainText('PR #1 merged');
});
