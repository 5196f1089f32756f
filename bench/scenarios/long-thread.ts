import { Child } from '../../src/main/codex/child.js';
import { pinnedBinary } from '../../src/main/codex/pinned-binary.js';
import { run, say, type Script } from '../../src/main/demo/script.js';
import { addAgent } from '../../test/e2e/agents.js';
import { App, makeWorld, type World } from '../../test/e2e/support/app.js';
import { repeatTurn } from '../../test/support/long-thread.js';
import type { Row, Scenario } from '../row.js';

const LAST_WORDS = 'That was the last turn.';
const INDEXING_MS = 120_000;

const script: Script = async function* ({ prompt }) {
  yield run('seq 40');
  yield say(
    prompt === 'Last'
      ? LAST_WORDS
      : 'Reply #1 has **some** prose.\n\n- And a list\n- of two `items`',
  );
};

/** Runs in the page, and resolves with the time just after the frame that holds the last turn. */
const AWAIT_LAST_TURN = `new Promise((resolve) => {
  const changes = new MutationObserver(() => {
    if (!document.querySelector('[data-viewport]')?.textContent.includes('${LAST_WORDS}')) return;
    changes.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.timeOrigin + performance.now())));
  });
  changes.observe(document.body, { childList: true, subtree: true });
})`;

async function median(runs: number, measure: () => Promise<number>) {
  const samples: number[] = [];
  while (samples.length < runs) samples.push(await measure());
  return samples.toSorted((a, b) => a - b)[Math.floor(runs / 2)]!;
}

const now = () => performance.timeOrigin + performance.now();

async function openInWeft({ api, page }: App, id: string) {
  await api.agents.close({ id });
  await page.getByRole('article').waitFor({ state: 'detached' });
  const watch = await page.evaluateHandle(`({ seenAt: ${AWAIT_LAST_TURN} })`);
  const start = now();
  await api.agents.reopen({ id });
  return (await watch.evaluate((each) => (each as { seenAt: Promise<number> }).seenAt)) - start;
}

async function readInCodex({ folder: cwd, env }: World, runs: number) {
  const timeouts = { requestTimeoutMs: 30_000, shutdownTimeoutMs: 2000 };
  const child = await Child.start({
    executable: pinnedBinary(),
    cwd,
    env,
    maxMessageLength: 2 ** 26,
    ...timeouts,
  });
  try {
    const threadId = (await child.rpc.request('thread/list', {})).data[0]!.id;
    return await median(runs, async () => {
      const start = now();
      await child.rpc.request('thread/turns/list', { threadId, limit: 10, itemsView: 'full' });
      return now() - start;
    });
  } finally {
    await child.close();
  }
}

async function measureOpening(turns: number, runs: number) {
  const world = await makeWorld(script);
  const app = new App(world, 'chromium');
  try {
    const { id } = await addAgent(await app.start(), 'Long', 'Prompt #1');
    await app.page.locator('[data-status=done]').first().waitFor();
    await app.quit();
    repeatTurn(world.env.CODEX_HOME!, turns - 1);
    await app.start();
    await app.api.agents.send({ id, text: 'Last' });
    await app.page.getByText(LAST_WORDS).first().waitFor({ timeout: INDEXING_MS });
    const value = await median(runs, () => openInWeft(app, id));
    return { value, floor: await readInCodex(world, runs) };
  } finally {
    await app.quit();
    await world.remove();
  }
}

export const scenario: Scenario = ({ quick }) =>
  [300, 3000].map((turns): Row => ({
    name: `Open a thread of ${turns.toLocaleString('en-US')} turns`,
    unit: 'ms',
    floorName: 'Codex’s last 10 turns',
    target: { times: 5 },
    measure: () => measureOpening(turns, quick ? 3 : 15),
  }));
