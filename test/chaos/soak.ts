import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { run, say, type Script, think } from '../../src/main/demo/script.js';
import { isBusy } from '../../src/shared/agent.js';
import { makeWorld } from '../e2e/support/app.js';
import { launchChromium, VIEWPORT } from '../e2e/support/doors.js';
import { Follower } from './follower.js';
import { INSPECTED, readHost, readRenderer } from './gauges.js';
import { Host } from './host.js';

const BUSY_AGENTS = 16;
const PASSING_AGENTS_PER_MINUTE = 200 / 30;
const SAMPLES = 60;
const DELTA_MS = 500;

/** A gauge has levelled off if the last sixth of the run reads at most this much over the fourth. */
const ALLOWED_GROWTH = 0.1;

/** This gauge is steady enough to show a leak of a kilobyte a turn. */
const ALLOWED_GROWTH_OF = { 'host data, MiB': 0.025 };

const REPLY =
  'The **total** is now rounded once.\n\n- Lines keep their cents.\n- Tax follows.\n\n' +
  '```ts\nconst total = round(sum(lines));\n```\n\nAll of the tests pass.';

async function* typed(text: string) {
  for (const word of text.split(/(?<= )/)) yield await sleep(DELTA_MS, word);
}

const script: Script = async function* ({ prompt }) {
  if (prompt.startsWith('Step')) yield think(typed('Looking at how totals are summed.'));
  yield run(`echo '${prompt}' > notes.txt && seq 500`);
  yield say(prompt.startsWith('Step') ? typed(REPLY) : REPLY);
};

const { values } = parseArgs({ options: { minutes: { type: 'string', default: '30' } } });
const minutes = z.coerce.number().positive().parse(values.minutes);
const world = await makeWorld(script);
const host = new Host(world);
const url = await host.start(INSPECTED);
const client = await Follower.connect(world.home);
const { api } = client;
const { id: projectId } = await api.projects.trust({ path: world.repository });
const browser = await launchChromium();
const page = await browser.newPage({ viewport: VIEWPORT });
const pageErrors: Error[] = [];
page.on('pageerror', (error) => pageErrors.push(error));
await page.goto(url);

const began = Date.now();
const reach = (share: number) => sleep(Math.max(0, began + share * minutes * 60_000 - Date.now()));
let isOver = false;
let turns = 0;

async function finish(id: string) {
  do await sleep(200);
  while (isBusy(client.fleet.agents[id]!.status));
  const { status, problem } = client.fleet.agents[id]!;
  if (status !== 'done') throw new Error(`A turn ended as ${status}. ${problem?.message}`);
  turns++;
}

async function keepBusy(title: string) {
  const { id } = await api.agents.create({ projectId, title, prompt: 'Step 1' });
  for (let step = 2; ; step++) {
    await finish(id);
    if (isOver) return;
    await api.agents.send({ id, text: `Step ${step}` });
  }
}

async function passThrough(at: number, count: number) {
  await reach(at / count);
  const { id } = await api.agents.create({ projectId, prompt: `Errand ${at + 1}` });
  await finish(id);
  await api.removal.remove({ id });
}

async function takeSamples() {
  const samples: Record<string, number>[] = [];
  for (let at = 1; at <= SAMPLES; at++) {
    await reach(at / SAMPLES);
    samples.push({ ...(await readHost(host)), ...(await readRenderer(browser, page)) });
    const figures = Object.values(samples.at(-1)!).map((figure) => figure.toFixed(1));
    console.log(`${at}/${SAMPLES}`, ...figures);
  }
  isOver = true;
  return samples;
}

const median = (figures: number[]) => figures.toSorted((a, b) => a - b)[figures.length >> 1]!;

/** The tiles shed their older turns together, so the renderer's gauges are a sawtooth. */
const summarize = (gauge: string, figures: number[]) =>
  gauge.startsWith('renderer') ? Math.max(...figures) : median(figures);

function report(samples: Record<string, number>[]) {
  const rows = Object.keys(samples[0]!).map((gauge) => {
    const sixths = Array.from({ length: 6 }, (_, at) =>
      summarize(
        gauge,
        samples.slice((at * SAMPLES) / 6, ((at + 1) * SAMPLES) / 6).map((s) => s[gauge]!),
      ),
    );
    const isLevel = sixths[5]! <= sixths[3]! * (1 + (ALLOWED_GROWTH_OF[gauge] ?? ALLOWED_GROWTH));
    return { gauge, sixths: sixths.map((figure) => Number(figure.toFixed(2))).join(', '), isLevel };
  });
  console.table(rows);
  return rows.every(({ isLevel }) => isLevel);
}

try {
  const passing = Math.round(PASSING_AGENTS_PER_MINUTE * minutes);
  const [samples] = await Promise.all([
    takeSamples(),
    ...Array.from({ length: BUSY_AGENTS }, (_, at) => keepBusy(`Busy ${at + 1}`)),
    ...Array.from({ length: passing }, (_, at) => passThrough(at, passing)),
  ]);
  const tiles = await page.locator('article').count();
  console.log(`${turns} turns, ${passing} agents opened and removed, ${tiles} tiles shown.`);
  for (const error of pageErrors) console.error(error);
  process.exitCode = report(samples) && tiles > 0 && pageErrors.length === 0 ? 0 : 1;
} finally {
  await browser.close();
  await host.end();
  await world.remove();
}
