import { say } from '../../src/main/demo/script.js';
import { addAgent } from './agents.js';
import { expect, test } from './support/fixtures.js';

const TURNS = 32;

test('a tile lets go of old turns, and loads them again on demand', async ({ startApp }) => {
  const app = await startApp(async function* ({ prompt, signal }) {
    yield say(`Reply to ${prompt}.${'\n\nMore.'.repeat(10)}`);
    if (prompt !== `turn ${TURNS}`) return;
    await new Promise((resolve) => signal.addEventListener('abort', resolve));
  });
  const { id, tile } = await addAgent(app, 'Long', 'turn 1');
  await expect(tile).toContainText('Reply to turn 1.');
  for (let turn = 2; turn <= TURNS; turn++) await app.api.agents.send({ id, text: `turn ${turn}` });
  await expect(tile).toContainText(`Reply to turn ${TURNS}.`, { timeout: 60_000 });
  await expect(tile.getByText('Loading earlier turns…')).toBeAttached();

  const conversation = tile.getByRole('group', { name: 'Conversation' });
  await expect(async () => {
    await conversation.evaluate((view) => (view.scrollTop = 0));
    await expect(tile).toContainText('Reply to turn 1.', { timeout: 500 });
  }).toPass();
});
