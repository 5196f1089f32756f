import { patch, say, type Script } from '../../src/main/demo/script.js';
import { commitFiles } from '../support/repository.js';
import { addAgent, button } from './agents.js';
import { expectAccessible, expectAccessibleInBothThemes } from './support/accessible.js';
import { expect, test } from './support/fixtures.js';

const LOGIN = `import { verify } from './auth';

export async function login(request: Request) {
  const user = await verify(request);
  return startSession(user);
}
`;

const replace = (line: string, by: string) => `*** Update File: login.ts\n@@\n-${line}\n+${by}`;
const VERIFY = '  const user = await verify(request);';

const EDITS: Record<string, string> = {
  'Rate-limit <b>login</b>': replace(VERIFY, '  const user = await limited(verify, request);'),
  'Audit sign-ins': replace(VERIFY, `${VERIFY.replace('user', 'account')}\n+  audit(account);`),
  'Fix the import': replace("import { verify } from './auth';", "import { verify } from './id';"),
};

const script: Script = async function* ({ prompt }) {
  yield patch(EDITS[prompt]);
  yield say('Done.');
};

test('tiles warn of a conflict before anyone lands, and show its lines', async ({ startApp }) => {
  const app = await startApp(script);
  const { page, world } = app;
  commitFiles(world.repository, { 'login.ts': LOGIN });
  const tiles = [];
  for (const title of Object.keys(EDITS)) tiles.push((await addAgent(app, title)).tile);
  const [limit, audit, imports] = tiles;
  await expect(limit).toContainText('Conflicts with Audit sign-ins');
  await expect(audit).toContainText('Conflicts with Rate-limit <b>login</b>');

  await button(audit, 'See lines').click();
  const dialog = page.getByRole('dialog', { name: 'Conflicts of “Audit sign-ins”' });
  await expect(dialog.getByRole('columnheader')).toHaveText([
    'Audit sign-ins',
    'Rate-limit <b>login</b>',
  ]);
  await expect(dialog.getByRole('row', { name: 'audit(account)' }).getByRole('cell')).toHaveText([
    /^4.*verify\(request\);5.*audit\(account\);$/,
    /limited\(verify, request\)/,
  ]);
  await expectAccessibleInBothThemes(page);
  await button(dialog, 'Close').click();

  await button(imports, 'Review').click();
  const pane = page.getByRole('region', { name: 'Workspace' });
  await expect(pane).toContainText('merges cleanly into main');
  await expect(pane).not.toContainText('conflicts with');
  commitFiles(world.repository, { 'login.ts': LOGIN.replace('./auth', './session') });
  await button(pane, 'conflicts with main').waitFor();
  await expect(pane).not.toContainText('merges cleanly');
  await expectAccessible(page);
  await button(pane, 'conflicts with main').click();
  await expect(page.getByRole('dialog')).toContainText("from './session'");
});
