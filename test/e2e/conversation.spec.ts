import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { GENERATED_PNG } from '../../src/main/demo/model-server.js';
import * as step from '../../src/main/demo/script.js';
import { repeatTurn } from '../support/long-thread.js';
import { MCP_CONFIG } from '../support/mcp-config.js';
import { writeFiles } from '../support/repository.js';
import { addAgent, button, liveText, messageBox } from './agents.js';
import { expectAccessible } from './support/accessible.js';
import { expect, test, tileOf } from './support/fixtures.js';

const CODE = 'export const limit = (tries: number) => tries > 5; // "soon"';

const row = (tile, name) => tile.getByRole('button', { name });

const colorOf = (locator) => locator.evaluate((element) => getComputedStyle(element).color);

/** The line of text that holds find's current match, if that is in view. */
const currentMatch = (page) =>
  page.evaluate(`[...(CSS.highlights.get('found-current') ?? [])].map((range) => {
    const { x, y, height } = range.getBoundingClientRect();
    const seen = document.elementFromPoint(x + 1, y + height / 2);
    return seen?.contains(range.startContainer) && seen.textContent;
  })[0]`);

test('every kind of item shows, live and after a restart', async ({ newWorld, startApp }) => {
  const world = await newWorld(
    async function* ({ isDelegated }) {
      if (isDelegated) return yield step.say('The scout found a loom.');
      yield step.updatePlan(['Read the code', 'Add `limit`', 'Test it'], 1);
      yield step.run('cat README.md');
      yield step.think('**Weighing it up**\n\nSlowly.');
      yield step.run(`echo ${GENERATED_PNG} | base64 -d > a.png; printf '\\033[31mbroken'; exit 3`);
      yield step.callMcp('shop', 'add', { a: 1, b: 2 });
      yield step.searchWeb('looms');
      yield step.addFile('src/a.ts', CODE);
      yield step.viewImage('a.png');
      yield step.generateImage('A loom');
      yield step.spawnAgent('scout', 'Look around');
      yield step.waitForAgents();
      yield step.say(
        `See \`src/a.ts:1\`, not \`order.paid\`, and [the notes](README.md#L2).\n\n\`\`\`ts\n${CODE}\n\`\`\``,
      );
    },
    { config: MCP_CONFIG },
  );
  const bin = join(world.folder, 'bin');
  writeFiles(bin, { code: '#!/bin/sh\necho "$3" >> "$0.opened"\n' }, 0o755);
  Object.assign(world.env, {
    PATH: bin + delimiter + world.env.PATH,
    VISUAL: 'code',
    TERM: 'dumb',
  });
  const app = await startApp(world);
  const { name } = await app.api.composer.attach({ base64: GENERATED_PNG });
  const { id: projectId } = await app.trustRepository();
  await app.api.agents.create({ projectId, prompt: 'Everything', images: [name] });

  async function expectEverything() {
    const tile = tileOf(app.page, 'Everything');
    await expect(tile).toHaveAttribute('data-status', 'done');
    await expect(tile.getByRole('list', { name: 'Plan' })).toContainText(/Add limit\s*2 of 3/);
    await expect(tile).not.toContainText('Weighing it up');
    await row(
      tile,
      'Read 1 file, ran 1 command, called 1 tool, searched the web once 1 failed',
    ).click();
    for (const title of ['Weighing', 'exit 3', 'shop: add', 'looms', 'Added src/a.ts']) {
      await row(tile, title).click();
    }
    await row(tile, /^Sub-agent scout$/).click();
    await expect(tile).toContainText(
      /Slowly.*broken.*The sum is 3.*A scripted result.*The scout found a loom/s,
    );
    await expect(tile.locator('img[src^="blob:"]')).toHaveCount(3);
    for (const image of await tile.locator('img').all()) {
      await expect(image).toHaveJSProperty('naturalWidth', 1);
    }
    await expect(tile.locator('[style*=keyword]', { hasText: 'export' })).toHaveCount(2);
    return tile;
  }

  await expectEverything();
  await app.restart();
  const tile = await expectEverything();
  const { page } = app;

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(tile, 'Copy the code').click();
  await expect(button(tile, 'Copied')).toBeVisible();
  expect(await page.evaluate('navigator.clipboard.readText()')).toBe(CODE);
  await expect(button(tile, 'order.paid')).toHaveCount(0);

  const log = join(bin, 'code.opened');
  const opened = () => existsSync(log) && readFileSync(log, 'utf8');
  await button(tile, 'src/a.ts:1').click();
  await expect.poll(opened).toMatch(/src\/a\.ts:1\n$/);
  await button(tile, 'the notes').click();
  await expect.poll(opened).toMatch(/README\.md:2\n$/);
  await row(tile, 'Added src/a.ts').focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect.poll(opened).toMatch(/:2\n.*src\/a\.ts:1\n$/);

  const prompt = tile.getByRole('group', { name: 'Prompt' });
  await prompt.focus();
  await expect(row(prompt, /^(Rewind|Fork)/)).toHaveCount(2);

  const keywordColors = new Set();
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    keywordColors.add(await colorOf(tile.locator('[style*=keyword]').first()));
    await expectAccessible(page, 'article');
  }
  expect(keywordColors.size).toBe(2);
});

test('a proposed plan is implemented, and then reviewed', async ({ startApp }) => {
  const app = await startApp(async function* ({ prompt, isDelegated }) {
    const finding = { title: '[P1] Off by one', body: 'It *skips* one.', path: '/a.ts', line: 3 };
    if (isDelegated) yield step.reportFindings('One fault.', [finding]);
    else if (prompt === 'Plan it') yield step.proposePlan('# Looms\n\n1. Build one');
    else yield step.say(`Heard: ${prompt}`);
  });
  const { id: projectId } = await app.trustRepository();
  const { id } = await app.api.agents.create({ projectId, prompt: 'Plan it', planning: true });
  await expect(app.page.getByRole('article')).toHaveAttribute('data-status', 'done');
  await app.restart();
  const tile = tileOf(app.page, 'Plan it');
  await expect(tile).toContainText(/Proposed plan\s*Looms\s*Build one/);
  await button(tile, 'Implement this plan').click();
  await expect(tile).toContainText('Heard: Implement this plan.');
  await expect(button(tile, 'Implement this plan')).toBeHidden();
  expect((await app.fleet()).agents[id].planning).toBe(false);

  await app.api.agents.send({ id, text: '/review closely' });
  await expect(tile.getByRole('list', { name: 'Findings' })).toHaveText(
    '[P1] Off by one/a.ts:3It skips one.',
  );

  await tile.getByRole('button', { name: /^More/ }).click();
  await app.page.getByRole('menuitem', { name: 'Find in the conversation' }).click();
  await expect(app.page.getByRole('menu')).toBeHidden();
  await expect(tile.getByRole('textbox', { name: 'Find' })).toBeFocused();
  await app.page.keyboard.type('it skips one');
  await expect(tile.getByRole('search')).toContainText('1 of 1');
  await expectAccessible(app.page, 'article');
});

test('a growing code block is coloured across its chunks', async ({ startApp }) => {
  const reply = liveText();
  const app = await startApp(async function* () {
    yield step.say(reply);
  });
  const { tile } = await addAgent(app, 'Code');
  reply.write(`\`\`\`py\n"""\n${'words\n'.repeat(60)}still a string\n"""\n${'x = 1\n'.repeat(50)}`);
  await expect(tile.locator('[style*=code-token]', { hasText: 'still a string' })).toHaveCount(1);
  await tile.locator('pre').dispatchEvent('pointerover');
  await expect(button(tile, 'Copy the code')).toBeAttached();
  reply.end('return x\n```');
  await expect(tile.locator('[style*=keyword]', { hasText: 'return' })).toBeInViewport();
});

test('find reaches all of 3,000 turns, of which few are ever rendered', async ({ startApp }) => {
  const app = await startApp(async function* ({ prompt }) {
    if (prompt === 'Last') return yield step.say('The end, at turn #7.');
    yield step.run('echo Read');
    yield step.run('seq 100 | sed "s/^5$/in turn ""#1./"');
    yield step.say('Reply to **turn** #1.');
  });
  const { id, tile: first } = await addAgent(app, 'Long', 'Prompt #1');
  await expect(first).toHaveAttribute('data-status', 'done');
  await app.quit();
  repeatTurn(app.world.env.CODEX_HOME, 3000);
  await app.start();
  await app.api.agents.send({ id, text: 'Last' });
  await expect(app.page.getByRole('article')).toContainText('The end');
  await app.page.reload();

  const { page } = app;
  const tile = tileOf(page, 'Long');
  const count = tile.getByRole('search').getByRole('status');
  await expect(tile.getByText('Prompt #3000')).toBeInViewport();
  await messageBox(tile).press('ControlOrMeta+f');
  await expect(tile.getByRole('textbox', { name: 'Find' })).toBeFocused();
  await page.keyboard.type('TURN #7.');
  await expect(count).toHaveText('3 of 3');
  await page.keyboard.press('Enter');
  await expect(count).toHaveText('1 of 3');
  await expect.poll(() => currentMatch(page)).toContain('4\nin turn #7.\n6');
  await button(tile, 'Next match').click();
  await expect.poll(() => currentMatch(page)).toBe('turn');
  await expect(tile.getByText('Reply to turn #7.')).toBeInViewport();
  await tile.getByRole('textbox', { name: 'Find' }).fill('nowhere');
  await expect(count).toHaveText('No matches');
  await page.keyboard.press('Escape');
  await expect(tile.getByRole('search')).toBeHidden();

  // Upwards from the middle, every page above is rendered for the first time.
  const conversation = tile.getByRole('group', { name: 'Conversation' });
  await conversation.evaluate((view) => (view.scrollTop = view.scrollHeight / 2));
  await expect(tile.getByText(/^Prompt #1[45]\d\d$/).first()).toBeAttached();
  const drifts = await conversation.evaluate(async (view: any) => {
    const { requestAnimationFrame: onFrame } = view.ownerDocument.defaultView;
    // oxlint-disable-next-line unicorn/consistent-function-scoping -- it runs in the page
    const topOf = (element) => element.getBoundingClientRect().top;
    const moves: number[] = [];
    for (let turn = 0; turn < 12; turn++) {
      for (let frame = 0; frame < 4; frame++) await new Promise((resolve) => onFrame(resolve));
      const read = [...view.querySelectorAll('[data-turn]')].find(
        (each) => topOf(each) > topOf(view),
      );
      view.scrollTop -= 300;
      const top = topOf(read);
      for (let frame = 0; frame < 4; frame++) await new Promise((resolve) => onFrame(resolve));
      moves.push(Math.abs(topOf(read) - top));
    }
    return moves;
  });
  expect(Math.max(...drifts)).toBeLessThanOrEqual(1);
  expect(await tile.locator('[data-turn]').count()).toBeLessThan(80);
  await button(tile, 'Jump to the latest').click();
  await expect(tile.getByText('The end')).toBeInViewport();
});
