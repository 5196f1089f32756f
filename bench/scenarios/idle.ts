import { expect } from '@playwright/test';
import { descendantsOf } from '../../test/support/processes.js';
import { cpuShares, memoryOf } from '../measure/processes.js';
import { type Options, type Scenario, shared } from '../row.js';
import { measureBlankPage } from '../subjects/blank-page.js';
import { waitForQuiet } from '../subjects/browser.js';
import { answers, tasks, withWindow } from '../subjects/weft.js';

const PARKING_TIMEOUT_MS = 120_000;

async function measureIdle({ quick, runs }: Options) {
  const [spans, spanMs] = [runs(3), quick ? 200 : 3000];
  const weft = await withWindow(answers, async ({ finish, pid, pids }) => {
    await Promise.all(tasks(quick ? 2 : 8).map((task) => finish(task)));
    const codex = () => descendantsOf(pid).map((child) => child.pid);
    if (!quick) await expect.poll(codex, { timeout: PARKING_TIMEOUT_MS }).toEqual([]);
    await waitForQuiet(pids);
    const everything = () => [...pids(), ...codex()];
    return { cpu: await cpuShares(everything, spans, spanMs), memory: await memoryOf(everything) };
  });
  return { weft, blank: await measureBlankPage(spans, spanMs) };
}

export const scenario: Scenario = (options) => {
  const idle = shared(() => measureIdle(options));
  const measure = (what: 'cpu' | 'memory') => async () => {
    const { weft, blank } = await idle();
    return { values: weft[what], floors: blank[what] };
  };
  return [
    {
      name: '8 finished agents, idle, Codex included: CPU',
      unit: '% of a core',
      floorName: 'blank page',
      target: { plus: 1 },
      measure: measure('cpu'),
    },
    {
      name: '8 finished agents, idle, Codex included: memory',
      unit: 'MiB',
      floorName: 'blank page',
      target: { plus: 320 },
      measure: measure('memory'),
    },
  ];
};
