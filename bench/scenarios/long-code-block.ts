import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { say, type Script } from '../../src/main/demo/script.js';
import { measureCost } from '../measure/processes.js';
import type { Scenario } from '../row.js';
import { settle, withBrowser } from '../subjects/browser.js';
import { withWeft } from '../subjects/weft.js';

const LINE = 'const next = limit(tries, 500);\n';
const DELTAS = LINE.match(/[^]{4}/g)!;
/** Longer than the host's beat, so that each delta is an update of its own. */
const DELTA_INTERVAL_MS = 50;
/** Code is coloured in chunks of this many lines. */
const CHUNK_LINES = 50;

/** The CPU time of host and browser for each delta, in milliseconds. */
function costOfDelta(lines: number, moreLines: number) {
  const reply = new PassThrough({ encoding: 'utf8' });
  const script: Script = async function* () {
    yield say(reply);
  };
  return withWeft(script, (weft) =>
    withBrowser(async ({ page, pids }) => {
      await page.goto(weft.url);
      await weft.startAgents(1);
      reply.write(`\`\`\`ts\n${LINE.repeat(lines - 1)}// Begin\n`);
      await page.locator('pre', { hasText: '// Begin' }).waitFor();
      const coloured = Math.floor((lines - 1) / CHUNK_LINES);
      if (coloured > 0)
        await page.locator(`pre > :nth-child(${coloured}) [style]`).first().waitFor();
      await settle();
      const { cpuSeconds } = await measureCost(
        () => [weft.pid, ...pids()],
        async () => {
          for (const delta of Array.from({ length: moreLines }, () => DELTAS).flat()) {
            reply.write(delta);
            await sleep(DELTA_INTERVAL_MS);
          }
        },
      );
      reply.write('// End');
      await page.locator('pre', { hasText: '// End' }).waitFor();
      return (1000 * cpuSeconds) / (moreLines * DELTAS.length);
    }),
  );
}

export const scenario: Scenario = ({ quick }) => {
  const moreLines = quick ? 6 : 25;
  return [
    {
      name: 'One more delta in a 2,000-line code block',
      unit: 'ms',
      floorName: 'the same at 20 lines',
      target: { times: 2 },
      measure: async () => ({
        value: await costOfDelta(2000, moreLines),
        floor: await costOfDelta(20, moreLines),
      }),
    },
  ];
};
