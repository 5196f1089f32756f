import { setTimeout as sleep } from 'node:timers/promises';
import { all, frameTimes, timeToPaint } from '../measure/paint.js';
import { p95ByPart } from '../measure/samples.js';
import type { Options, Scenario } from '../row.js';
import { onWeft, type Wall } from '../subjects/streaming-wall.js';

/** A fast typist's. */
const KEY_INTERVAL_MS = 60;

/** Small tiles have no message box, so the keys go to the prompt of a new agent. */
async function typeOverWall({ page, stream }: Wall, { runs }: Options) {
  const floors = await frameTimes(page, runs(15));
  await page.keyboard.press('Control+i');
  await page.getByRole('textbox', { name: 'Prompt' }).click();
  const delays: number[] = [];
  const playing = stream.play();
  const endsAt = performance.now() + stream.load.seconds * 1000;
  while (performance.now() < endsAt) {
    const typed = `${all('[role=dialog] textarea')}[0].value.length > ${delays.length}`;
    delays.push(await timeToPaint(page, () => page.keyboard.press('a'), typed));
    await sleep(KEY_INTERVAL_MS);
  }
  await playing;
  return { values: p95ByPart(delays, runs(5)), floors };
}

export const scenario: Scenario = (options) => [
  {
    name: '32 agents at 20 deltas a second, small tiles: key press to paint, p95',
    unit: 'ms',
    floorName: 'one frame',
    target: { times: 3 },
    async measure() {
      const size = options.quick ? { agents: 2, seconds: 1 } : { agents: 32, seconds: 15 };
      const load = { ...size, deltasPerSecond: 20 };
      return (await onWeft(load, (wall) => typeOverWall(wall, options))).result;
    },
  },
];
