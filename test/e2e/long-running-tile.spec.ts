import { say } from '../../src/main/demo/script.js';
import { repeatTurn } from '../support/long-thread.js';
import { addAgent } from './agents.js';
import { expect, test } from './support/fixtures.js';

test('a tile lets go of old turns, though never while they are read', async ({ startApp }) => {
  const app = await startApp(async function* ({ prompt, signal }) {
    yield say(`Reply to ${prompt}.`);
    if (prompt !== 'Stay') return;
    await new Promise((resolve) => signal.addEventListener('abort', resolve));
  });
  const { id, tile: first } = await addAgent(app, 'Long', '#1');
  await expect(first).toHaveAttribute('data-status', 'done');
  await app.quit();
  repeatTurn(app.world.env.CODEX_HOME, 40);
  await app.start();
  const tile = app.page.getByRole('article');
  await app.api.agents.send({ id, text: 'Wake' });
  await expect(tile).toContainText('Reply to Wake.');
  await app.page.reload();

  const conversation = tile.getByRole('group', { name: 'Conversation' });
  const oldest = tile.getByText('Reply to #1.');
  await expect(async () => {
    await conversation.evaluate((view) => (view.scrollTop = 0));
    await expect(oldest).toBeInViewport({ timeout: 500 });
  }).toPass();
  await app.api.agents.send({ id, text: 'Stay' });
  await expect(tile).toContainText('Reply to Stay.');
  await expect(oldest).toBeInViewport();

  await tile.getByRole('button', { name: 'Jump to the latest' }).click();
  await expect(tile.getByText('Loading earlier turns…')).toBeAttached();
  await expect(tile.getByText('Reply to Stay.')).toBeInViewport();
});
