import { watchFrames } from '../measure/frames.js';
import { cpuShares, memoryOf } from '../measure/processes.js';
import { p95ByPart } from '../measure/samples.js';
import { type Options, type Row, type Scenario, shared } from '../row.js';
import { measureBlankPage } from '../subjects/blank-page.js';
import { onBothWalls, type Wall } from '../subjects/streaming-wall.js';

async function measureFrames({ page, stream, play }: Wall, parts: number) {
  const { seenAt, gaps, longTasks } = await watchFrames(page, play);
  const delays = [...stream.writtenAt].map(([mark, writtenAt]) => {
    if (seenAt[mark] === undefined) throw new Error(`The text ${mark} was never in a frame.`);
    return seenAt[mark] - writtenAt;
  });
  return { delay: p95ByPart(delays, parts), gap: p95ByPart(gaps, parts), longTasks };
}

async function measureCost({ pids, stream, play }: Wall, parts: number) {
  const partMs = (stream.load.seconds * 1000) / parts;
  const [cpu] = await Promise.all([cpuShares(pids, parts, partMs), play()]);
  return { cpu, memory: await memoryOf(pids) };
}

function rowsFor(agents: number, { quick, runs }: Options) {
  const load = { agents, deltasPerSecond: 50, seconds: quick ? 1 : 20 };
  const work = `${agents} ${agents === 1 ? 'agent' : 'agents'} streaming`;
  const frames = shared(() => onBothWalls(load, (wall) => measureFrames(wall, runs(5))));
  const cost = shared(() => onBothWalls(load, (wall) => measureCost(wall, runs(5))));
  return {
    delay: (times: number): Row => ({
      name: `${work}: delay, p95`,
      unit: 'ms',
      floorName: 'plain page',
      target: { times },
      async measure() {
        const { weft, plain } = await frames();
        return { values: weft.delay, floors: plain.delay };
      },
    }),
    gap: (times: number): Row => ({
      name: `${work}: gap between frames, p95`,
      unit: 'ms',
      floorName: 'plain page',
      target: { times },
      async measure() {
        const { weft, plain } = await frames();
        const text = `long tasks: ${weft.longTasks}`;
        const also = { text, target: 'no long task', holds: weft.longTasks === 0 };
        return { values: weft.gap, floors: plain.gap, also };
      },
    }),
    cpu: (times: number): Row => ({
      name: `${work}: CPU`,
      unit: '% of a core',
      floorName: 'plain page',
      target: { times },
      async measure() {
        const { weft, plain } = await cost();
        return { values: weft.cpu, floors: plain.cpu };
      },
    }),
    memory: (plus: number): Row => ({
      name: `${work}: memory`,
      unit: 'MiB',
      floorName: 'blank page',
      target: { plus },
      measure: async () => ({
        values: (await cost()).weft.memory,
        floors: (await measureBlankPage()).memory,
      }),
    }),
  };
}

export const scenario: Scenario = (options) => {
  const [eight, one] = [rowsFor(8, options), rowsFor(1, options)];
  return [
    eight.delay(2),
    eight.gap(1.3),
    eight.cpu(1.1),
    eight.memory(250),
    one.delay(1.5),
    one.cpu(1.5),
  ];
};
