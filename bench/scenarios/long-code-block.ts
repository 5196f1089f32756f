import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { say, type Script } from '../../src/main/demo/script.js';
import { cpuTime } from '../measure/processes.js';
import { repeat } from '../measure/samples.js';
import type { Scenario } from '../row.js';
import { waitForQuiet } from '../subjects/browser.js';
import { withWindow } from '../subjects/weft.js';

const LINE = 'const next = limit(tries, 500);\n';
const DELTAS = LINE.match(/[^]{4}/g)!;
/** Longer than the host's beat, so that each delta is an update of its own. */
const DELTA_INTERVAL_MS = 50;
/** Code is coloured in chunks of this many lines. */
const CHUNK_LINES = 50;
const LINES_PER_RUN = 5;

/** The CPU time of host and browser for each delta, in milliseconds. */
function costOfDelta(lines: number, runs: number) {
  const reply = new PassThrough({ encoding: 'utf8' });
  const script: Script = async function* () {
    yield say(reply);
  };
  const deltas = Array.from({ length: LINES_PER_RUN }, () => DELTAS).flat();
  async function writeMore() {
    for (const delta of deltas) {
      reply.write(delta);
      await sleep(DELTA_INTERVAL_MS);
    }
  }
  return withWindow(script, async ({ page, pids, start }) => {
    await start('Write');
    reply.write(`\`\`\`ts\n${LINE.repeat(lines - 1)}// Begin\n`);
    await page.locator('pre', { hasText: '// Begin' }).waitFor();
    const coloured = Math.floor((lines - 1) / CHUNK_LINES);
    if (coloured > 0) await page.locator(`pre > :nth-child(${coloured}) [style]`).first().waitFor();
    await waitForQuiet(pids);
    const costs = await repeat(runs, async () => (await cpuTime(pids, writeMore)) / deltas.length);
    reply.write('// End');
    await page.locator('pre', { hasText: '// End' }).waitFor();
    return costs;
  });
}

export const scenario: Scenario = ({ runs }) => [
  {
    name: 'One more delta in a 2,000-line code block',
    unit: 'ms',
    floorName: 'the same at 20 lines',
    target: { times: 2 },
    measure: async () => ({
      values: await costOfDelta(2000, runs(5)),
      floors: await costOfDelta(20, runs(5)),
    }),
  },
];
