import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import { say } from '../../src/main/demo/script.js';
import { packageRoot } from '../../src/main/host/locations.js';
import { repeatTurn } from '../support/long-thread.js';
import { addAgent, echo, liveText, messageBox } from './agents.js';
import { expect, test, tileOf } from './support/fixtures.js';

const KIB = 1024;
const DELTAS = 20;

const paragraphs = (count: number) =>
  Array.from({ length: count }, (_, at) => `Paragraph **${at}** of \`many\`.\n\n`).join('');

const rendersSoFar = (page: Page) => page.evaluate<number>('renders');

async function countRenders(page: Page) {
  await page.addInitScript({
    path: fileURLToPath(new URL('support/count-renders.js', import.meta.url)),
  });
  await page.reload();
}

test('the wall loads little code', async ({ startApp }) => {
  const app = await startApp(echo);
  const { tile } = await addAgent(app, 'Greet');
  await expect(tile).toContainText('Heard: Greet');
  const scripts: string[] = [];
  app.page.on('request', (request) => {
    if (request.resourceType() === 'script') scripts.push(basename(request.url()));
  });
  await app.page.reload();
  await expect(tile).toContainText('Heard: Greet');
  const sizes = scripts.map(
    (path) => statSync(join(packageRoot(), 'out/renderer/assets', path)).size,
  );
  const size = sizes.reduce((total, each) => total + each);
  expect(size / KIB, scripts.join()).toBeLessThan(850);
  // The first is all that a wall of small tiles needs.
  expect(sizes[0] / KIB).toBeLessThan(700);
});

test('a delta renders a few components, however much is shown', async ({ startApp }) => {
  const reply = liveText();
  const app = await startApp(async function* ({ prompt }) {
    yield say(prompt === 'Live' ? reply : paragraphs(20));
  });
  const { page } = app;
  await countRenders(page);
  const { tile } = await addAgent(app, 'Live');
  let words = 0;
  /** The median, since a clock may tick between two deltas. */
  async function rendersPerDelta() {
    const counts: number[] = [];
    while (counts.length < DELTAS) {
      const before = await rendersSoFar(page);
      reply.write(` word${++words}`);
      await tile.getByText(`word${words}`).waitFor();
      counts.push((await rendersSoFar(page)) - before);
    }
    return counts.toSorted((a, b) => a - b)[DELTAS / 2];
  }

  reply.write(paragraphs(10));
  const alone = await rendersPerDelta();
  for (const title of ['Second', 'Third']) {
    await expect((await addAgent(app, title)).tile).toHaveAttribute('data-status', 'done');
  }
  reply.write(`\n\n${paragraphs(300)}`);
  const crowded = await rendersPerDelta();
  expect(alone).toBeGreaterThan(0);
  expect(alone).toBeLessThanOrEqual(29);
  expect(crowded).toBeLessThanOrEqual(alone);
});

test('neither an activity line nor the echo of a draft renders a tile', async ({ startApp }) => {
  const reply = liveText();
  const app = await startApp(async function* () {
    yield say(reply);
  });
  const { page } = app;
  await countRenders(page);
  const { id, tile } = await addAgent(app, 'Live');
  reply.write('Begun.');
  await expect(tile).toContainText('Begun.');
  /** All that `act` leads to, until the host has told the page of `isKnown`. The median. */
  async function rendersOf(act, isKnown) {
    const counts: number[] = [];
    for (let at = 1; at <= 5; at++) {
      const before = await rendersSoFar(page);
      await act(at);
      await expect.poll(async () => isKnown(await app.fleet(), at)).toBe(true);
      await page.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))');
      counts.push((await rendersSoFar(page)) - before);
    }
    return counts.toSorted((a, b) => a - b)[2];
  }
  const perDelta = await rendersOf(
    (at) => reply.write(`\n\nStep ${at}`),
    ({ agents }, at) => agents[id].activity.includes(`Step ${at}`),
  );
  const perKey = await rendersOf(
    () => messageBox(tile).press('a'),
    ({ drafts }, at) => drafts[id]?.length === at,
  );
  expect.soft(perDelta).toBeLessThanOrEqual(28);
  expect(perKey).toBeGreaterThan(0);
  expect(perKey).toBeLessThanOrEqual(13);
});

test('the text of a hidden tile is not sent', async ({ startApp }) => {
  const reply = liveText();
  const app = await startApp(async function* ({ prompt }) {
    yield say(prompt === 'Hidden' ? reply : 'Done.');
  });
  const { page } = app;
  let received = 0;
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => (received += payload.length)),
  );
  await page.reload();
  const hidden = await addAgent(app, 'Hidden');
  const { id, tile } = await addAgent(app, 'Shown');
  reply.write('Begun.\n\n');
  await expect(hidden.tile).toContainText('Begun.');
  await expect(tile).toHaveAttribute('data-status', 'done');
  await tile.getByRole('button', { name: 'Maximize' }).click();
  await expect(hidden.tile).toBeHidden();

  const text = `${paragraphs(1000)}The end.`;
  received = 0;
  reply.write(text);
  for await (const update of await app.api.timeline.watch({ id: hidden.id })) {
    if (JSON.stringify(update).includes('The end.')) break;
  }
  // Frames keep their order, so all that was sent before this has arrived.
  await app.api.agents.rename({ id, title: 'Renamed' });
  await expect(tileOf(page, 'Renamed')).toBeVisible();
  expect(received).toBeLessThan(text.length / 10);

  await page.getByRole('article').getByRole('button', { name: 'Back to the wall' }).click();
  await expect(hidden.tile).toContainText('The end.');
  expect(received).toBeGreaterThan(text.length);

  // A reader who has scrolled back keeps their place, so that tile goes on following.
  await hidden.tile.getByRole('group', { name: 'Conversation' }).press('PageUp');
  await expect(hidden.tile.getByRole('button', { name: 'Jump to the latest' })).toBeVisible();
  await tileOf(page, 'Renamed').getByRole('button', { name: 'Maximize' }).click();
  reply.write('\n\nA postscript.');
  await expect(page.locator('[data-viewport]', { hasText: 'A postscript.' })).toBeAttached();
});

test('a thread of 1,000 turns opens with few DOM nodes', async ({ startApp }) => {
  const app = await startApp(echo);
  const { id, tile } = await addAgent(app, 'Long', 'Prompt #1');
  await expect(tile).toHaveAttribute('data-status', 'done');
  await app.quit();
  repeatTurn(app.world.env.CODEX_HOME, 1000);
  await app.start();
  await app.api.agents.send({ id, text: 'Last' });
  const reopened = tileOf(app.page, 'Long');
  await expect(reopened).toContainText('Heard: Last');
  await app.page.reload();
  await expect(reopened).toContainText('Heard: Prompt #1000');
  const nodes = () => reopened.locator('*').count();
  expect(await nodes()).toBeLessThan(400);

  // Find loads every turn.
  await reopened.getByRole('textbox', { name: 'Message' }).press('ControlOrMeta+f');
  await reopened.getByRole('textbox', { name: 'Find' }).fill('Heard: Prompt #1000');
  await expect(reopened.getByRole('search').getByRole('status')).toHaveText('1 of 1');
  expect(await nodes()).toBeLessThan(1500);
});
