import { join } from 'node:path';
import { run, say, type Script } from '../../src/main/demo/script.js';
import { readFolder } from '../main/git/read-folder.js';
import { commitFiles, writeFiles } from '../support/repository.js';
import { addAgent, button, messageBox } from './agents.js';
import { expectAccessibleInBothThemes } from './support/accessible.js';
import { expect, test, tileOf } from './support/fixtures.js';

const CART = `export function total(items: Item[]): number {
  let sum = 0;
  for (const item of items) sum += item.price;
  return sum;
}
`;

const COMMANDS: Record<string, string> = {
  'Count quantities': String.raw`sed -i.bak 's/item.price/item.price * item.quantity/' src/cart.ts; rm src/cart.ts.bak; echo 'lock: 2' > yarn.lock; printf '\0\1' > logo.png`,
  'Tidy up': String.raw`printf 'one\r\ntwo\n' > README.md; mkdir 書類; echo new > '書類/é b.md'; rm notes.txt`,
};

const script: Script = async function* ({ prompt }) {
  const command = COMMANDS[prompt];
  if (command) yield run(command);
  yield say(command ? `Did: ${prompt}` : `Heard:\n\n\`\`\`\n${prompt}\n\`\`\``);
};

async function startWork(startApp) {
  const app = await startApp(script);
  commitFiles(app.world.repository, {
    'src/cart.ts': CART,
    'notes.txt': 'keep\n',
    '.gitattributes': '* text=auto\n',
  });
  const { id, tile } = await addAgent(app, 'Count quantities');
  await expect(tile).toHaveAttribute('data-status', 'done');
  return { app, tile, cwd: (await app.fleet()).agents[id].cwd };
}

const paneOf = (page) => page.getByRole('region', { name: 'Workspace' });
const headerOf = (page, name) => paneOf(page).getByRole('group', { name, exact: true });

test('a line comment outlives a restart and reaches the agent with its file and line', async ({
  startApp,
}) => {
  const { app, tile: first, cwd } = await startWork(startApp);
  await button(first, 'Changes: +2 −1').click();
  let pane = paneOf(app.page);
  await expect(pane.locator('code:has(mark) > span[style]').first()).toBeVisible();
  await expect(pane.locator('mark')).toHaveText(['* item.quantity']);
  await expect(pane).toContainText('A binary file');
  await expect(pane).not.toContainText('lock: 2');
  await headerOf(app.page, 'yarn.lock').getByRole('button', { expanded: false }).click();
  await expect(pane).toContainText('lock: 2');
  await headerOf(app.page, 'yarn.lock').getByLabel('Viewed').check();
  await button(pane, 'Comment on line 3').click();
  await app.page.keyboard.type('Quantity may be missing.');
  await expectAccessibleInBothThemes(app.page);

  const widthOf = async () => Math.round((await pane.boundingBox()).width);
  const usualWidth = await widthOf();
  await app.page.getByRole('separator', { name: 'Width of the pane' }).press('ArrowLeft');
  await expect.poll(widthOf).toBeGreaterThan(usualWidth);
  const chosenWidth = await widthOf();
  await expect.poll(() => app.hasStored('Quantity may be missing.')).toBe(true);
  await app.page.reload();
  await button(first, 'Changes: +2 −1').click();
  await expect.poll(widthOf).toBe(chosenWidth);

  await app.restart();
  const { page } = app;
  const tile = tileOf(page, 'Count quantities');
  await button(tile, 'Changes: +2 −1').click();
  pane = paneOf(page);
  await button(pane, 'Split').click();
  await expect(pane.getByLabel('Comment on line 3 of src/cart.ts')).toHaveValue(
    'Quantity may be missing.',
  );
  await button(pane, 'Comment on line 1').click();
  await button(pane, 'Comment on line 2').click({ modifiers: ['Shift'] });
  await page.keyboard.type('Use reduce.');
  await page.keyboard.press('Escape');
  await button(pane, 'Send 2 comments').click();
  const heard = tile.locator('pre').last();
  await expect(heard).toContainText(
    /src\/cart\.ts:1-2\s*> export function total.*\s*> +let sum = 0;\s*Use reduce\./,
  );
  await expect(heard).toContainText(
    /src\/cart\.ts:3\s*>.*item\.quantity;\s*Quantity may be missing\./,
  );
  await expect(pane.getByRole('textbox')).toHaveCount(0);

  const viewed = headerOf(page, 'yarn.lock').getByLabel('Viewed');
  await expect(viewed).toBeChecked();
  writeFiles(cwd, { 'yarn.lock': 'lock: 3\nby hand\n' });
  await page.evaluate('dispatchEvent(new Event("focus"))');
  await expect(viewed).not.toBeChecked();
  await expect(button(tile, 'Changes: +3 −1')).toBeVisible();
});

test('a turn that edited, added and deleted files is rewound, and the rewind undone', async ({
  startApp,
}) => {
  const { app, tile, cwd } = await startWork(startApp);
  const { page } = app;
  const before = readFolder(cwd);
  await messageBox(tile).fill('Tidy up');
  await messageBox(tile).press('Enter');
  await expect(tile).toContainText('Did: Tidy up');
  await expect(tile).toHaveAttribute('data-status', 'done');
  const after = readFolder(cwd);
  expect(Object.keys(after)).not.toContain('/notes.txt');

  await page.keyboard.press('ControlOrMeta+d');
  const pane = paneOf(page);
  await pane.getByLabel('Turns').selectOption('Tidy up');
  await button(pane, '3 files').click();
  await expect(pane.getByRole('navigation').getByRole('button')).toHaveText([
    /README/,
    /notes.txt/,
    /書類\/é b.md/,
  ]);

  await messageBox(tile).fill('Half a thought');
  await expect.poll(() => app.hasStored('Half a thought')).toBe(true);
  await tile.getByRole('group', { name: 'Prompt' }).last().hover();
  await button(tile, 'Rewind to here').last().click();
  await expect(messageBox(tile)).toHaveValue('Tidy up\n\nHalf a thought');
  await expect(tile).toContainText('3 files restored');
  await expect(tile).not.toContainText('Did: Tidy up');
  await expect(pane.getByRole('navigation')).toContainText('src/cart.ts');
  expect(readFolder(cwd)).toEqual(before);

  await button(tile, 'Undo rewind').click();
  await expect(messageBox(tile)).toHaveValue('Half a thought');
  await expect(tile).toContainText('Did: Tidy up');
  expect(readFolder(cwd)).toEqual(after);

  await button(headerOf(page, 'src/cart.ts'), 'Discard changes').click();
  await expect(headerOf(page, 'src/cart.ts')).toHaveCount(0);
  expect(readFolder(join(cwd, 'src'))['/cart.ts']).toContain(CART);
  await button(pane, 'Undo discard').click();
  await expect(headerOf(page, 'src/cart.ts')).toBeVisible();
  expect(readFolder(cwd)).toEqual(after);
});

test('a long diff draws only what is in view, and shows hidden characters', async ({
  startApp,
}) => {
  const { app, tile, cwd } = await startWork(startApp);
  const names = Array.from({ length: 200 }, (_, at) => `many/${100 + at}.ts`);
  writeFiles(cwd, Object.fromEntries(names.map((name) => [name, `// ${name}\n`.repeat(100)])));
  writeFiles(cwd, { 'z.txt': '<b>a\u202Eb</b>\n' });
  await button(tile, 'Changes: +2 −1').click();
  const pane = paneOf(app.page);
  await button(pane, '204 files').click();
  await pane.getByRole('navigation').getByRole('button', { name: 'many/105.ts' }).click();
  await expect(pane.getByText('// many/105.ts').first()).toBeInViewport();
  expect(await pane.locator('[data-row]').count()).toBeLessThan(200);

  const list = pane.getByRole('group', { name: 'Diff' });
  await list.evaluate((element) => element.scrollBy(0, 1000));
  await expect(headerOf(app.page, 'many/105.ts')).toBeInViewport();
  await list.press('End');
  await expect(list.getByText('<b>aU+202Eb</b>')).toBeInViewport();

  const width = async () => (await pane.boundingBox()).width;
  const before = await width();
  await app.page.getByRole('separator', { name: 'Width of the pane' }).press('ArrowLeft');
  await expect.poll(width).toBeGreaterThan(before);
  await button(pane, 'Close the pane').click();
  await expect(messageBox(tile)).toBeFocused();
});
