import { addLaterRemovals } from '../support/later-removals.js';
import { addAgent, button, echo } from './agents.js';
import { expectAccessible } from './support/accessible.js';
import type { App } from './support/app.js';
import { expect, test, tileOf } from './support/fixtures.js';

async function removeLongAgo(app: App) {
  const { id, tile } = await addAgent(app, 'First');
  await expect(tile).toHaveAttribute('data-status', 'done');
  await app.api.removal.remove({ id });
  await app.quit();
  addLaterRemovals(app.world.home, id);
  await app.start();
  expect((await app.fleet()).agents).not.toHaveProperty(id);
  return id;
}

test('the sidebar restores an agent that was removed long ago', async ({ startApp }) => {
  const app = await startApp(echo);
  await removeLongAgo(app);
  const { page } = app;
  await expect(button(page, 'Removed')).toContainText('40');
  await button(page, 'Removed').click();
  await button(page, 'Older').click();
  await expectAccessible(page);
  await button(page, 'Restore First').click();
  await expect(tileOf(page, 'First')).toContainText('Heard: First');
  await expect(button(page, 'Removed')).toContainText('39');
  await expect(button(page, 'Restore First')).toBeHidden();
});

test('commands list and restore an agent that was removed long ago', async ({ startApp, weft }) => {
  const app = await startApp(echo);
  const id = await removeLongAgo(app);
  const run = (...args: string[]) => weft(args, app.world.env).finished;
  expect(JSON.parse((await run('ls', '--all', '--json')).stdout)).toHaveLength(40);
  expect(await run('show', 'xyz')).toMatchObject({ code: 2 });
  expect(await run('restore', id.slice(0, 6))).toMatchObject({ code: 0 });
  expect(JSON.parse((await run('ls', '--json')).stdout)).toMatchObject([{ id, title: 'First' }]);
});
