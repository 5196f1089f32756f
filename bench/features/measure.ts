import { attempt } from '../attempt.js';
import { BARE_NODE, timeCommand } from '../measure/command.js';
import { frameTimes } from '../measure/paint.js';
import { repeat, time } from '../measure/samples.js';
import type { Options } from '../row.js';
import { withCodex } from '../subjects/codex-alone.js';
import { ratioOf, summarize } from '../table.js';
import { manyAgents } from './many-agents.js';
import { oneAgent } from './one-agent.js';
import { remoteHost } from './remote-host.js';
import type { Stage } from './stage.js';
import { type Door, DOORS, type Sample, SIZES, type Suite } from './suite.js';

export const FEATURE_HEADINGS = ['Work', 'Through', 'Small', 'Large', 'Growth', 'Floor'];

const RUNS = 3;

/** What a door costs when it is asked for nothing. */
const FLOORS: Record<Door, { name: string; sample: Sample<Stage> }> = {
  window: { name: 'one frame', sample: async ({ page }) => (await frameTimes(page, 1))[0]! },
  'command line': { name: 'node -e 0', sample: ({ world }) => timeCommand(world, BARE_NODE) },
  MCP: { name: 'a ping', sample: ({ mcp }) => time(() => mcp.ping()) },
  library: {
    name: 'Codex’s start and exit',
    sample: ({ world }) => time(() => withCodex(world, async () => {})),
  },
};

/** A fresh page, as loading code on demand is part of a first use. */
async function resetWindow({ page }: Stage) {
  await page.reload();
  const tile = page.getByRole('article').first();
  await tile.waitFor();
  if ((await page.getByRole('article').count()) > 1) return;
  await tile.locator('[data-turn]').first().waitFor();
  await tile.getByLabel('Message', { exact: true }).focus();
}

const cell = (samples: number[]) => (samples.length > 0 ? summarize(samples, 'ms') : 'failed');

const rowsOf = <S extends Stage>({ features }: Suite<S>) =>
  Object.entries(features).flatMap(([work, samples]) =>
    DOORS.flatMap((door) => {
      const sample = samples[door];
      return sample ? { name: `${work}: ${door}`, work, door, sample } : [];
    }),
  );

async function measureSuite<S extends Stage>(
  suite: Suite<S>,
  isWanted: (name: string) => boolean,
  { quick, runs, generate }: Options,
) {
  const rows = rowsOf(suite)
    .filter(({ name }) => isWanted(name))
    .map((row) => ({
      ...row,
      small: [] as number[],
      large: [] as number[],
      floor: [] as number[],
    }));
  if (rows.length === 0) return [];
  for (const size of quick ? (['small'] as const) : (['small', 'large'] as const)) {
    const measureAll = async (stage: S) => {
      for (const row of rows) {
        const once = async () => {
          if (row.door === 'window') await resetWindow(stage);
          row.floor.push(await FLOORS[row.door].sample(stage));
          return row.sample(stage);
        };
        row[size] = (await attempt(`${row.name}, ${size}`, () => repeat(runs(RUNS), once))) ?? [];
      }
    };
    await attempt(`Making the ${size} input`, () =>
      suite.withStage(SIZES[size], generate(size), measureAll),
    );
  }
  return rows.map(({ work, door, small, large, floor }) => [
    work,
    door,
    cell(small),
    quick ? '–' : cell(large),
    small.length > 0 && large.length > 0 ? ratioOf(large, small) : '–',
    `${FLOORS[door].name}, ${cell(floor)}`,
  ]);
}

export const FEATURE_NAMES = [
  ...rowsOf(oneAgent),
  ...rowsOf(manyAgents),
  ...rowsOf(remoteHost),
].map(({ name }) => name);

/** The cells of each wanted row. */
export const measureFeatures = async (isWanted: (name: string) => boolean, options: Options) => [
  ...(await measureSuite(oneAgent, isWanted, options)),
  ...(await measureSuite(manyAgents, isWanted, options)),
  ...(await measureSuite(remoteHost, isWanted, options)),
];
