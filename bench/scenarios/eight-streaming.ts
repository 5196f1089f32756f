import { watchFrames } from '../measure/frames.js';
import { p95 } from '../measure/percentile.js';
import { measureCost } from '../measure/processes.js';
import { type Scenario, shared } from '../row.js';
import { settle, withBrowser } from '../subjects/browser.js';
import { onBothWalls, type Wall } from '../subjects/streaming-wall.js';

async function measureFrames({ page, stream, play }: Wall) {
  const { seenAt, gaps, longTasks } = await watchFrames(page, play);
  const delays = [...stream.writtenAt].map(([mark, writtenAt]) => {
    if (seenAt[mark] === undefined) throw new Error(`The text ${mark} was never in a frame.`);
    return seenAt[mark] - writtenAt;
  });
  return { delay: p95(delays), gap: p95(gaps), longTasks };
}

export const scenario: Scenario = ({ quick }) => {
  const load = { agents: 8, deltasPerSecond: 50, seconds: quick ? 3 : 20 };
  const frames = shared(() => onBothWalls(load, measureFrames));
  const cost = shared(() => onBothWalls(load, ({ pids, play }) => measureCost(pids, play)));
  return [
    {
      name: '8 agents streaming: delay, p95',
      unit: 'ms',
      floorName: 'plain page',
      target: { times: 2 },
      async measure() {
        const { weft, plain } = await frames();
        return { value: weft.delay, floor: plain.delay };
      },
    },
    {
      name: '8 agents streaming: gap between frames, p95',
      unit: 'ms',
      floorName: 'plain page',
      target: { times: 1.3 },
      async measure() {
        const { weft, plain } = await frames();
        const also = {
          text: `long tasks: ${weft.longTasks}`,
          target: 'no long task',
          holds: weft.longTasks === 0,
        };
        return { value: weft.gap, floor: plain.gap, also };
      },
    },
    {
      name: '8 agents streaming: CPU',
      unit: 's',
      floorName: 'plain page',
      target: { times: 1.1 },
      async measure() {
        const { weft, plain } = await cost();
        return { value: weft.cpuSeconds, floor: plain.cpuSeconds };
      },
    },
    {
      name: '8 agents streaming: memory',
      unit: 'MiB',
      floorName: 'blank page',
      target: { plus: 250 },
      async measure() {
        const { weft } = await cost();
        const blank = await withBrowser(({ pids }) => measureCost(pids, settle));
        return { value: weft.mebibytes, floor: blank.mebibytes };
      },
    },
  ];
};
