import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { run, say, type Script } from '../../src/main/demo/script.js';
import { cpuShares, memoryOf } from '../measure/processes.js';
import type { Options, Scenario } from '../row.js';
import { measureBlankPage } from '../subjects/blank-page.js';
import { waitForQuiet } from '../subjects/browser.js';
import { tasks, withWindow } from '../subjects/weft.js';

const TIMEOUT_MS = 300_000;
const READING_INTERVAL_MS = 500;

/** Runs the command, and then leaves the turn open for as long as Codex listens. */
const running = (command: string): Script =>
  async function* () {
    yield run(command);
    yield say(
      (async function* () {
        yield 'Waiting for it.';
        await new Promise(() => {});
      })(),
    );
  };

async function measureSilence({ quick, runs }: Options) {
  const [agents, spans, spanMs] = [quick ? 2 : 12, runs(5), quick ? 200 : 3000];
  const values = await withWindow(running('true'), async ({ page, pids, start }) => {
    for (const task of tasks(agents)) await start(task);
    const waiting = page.locator('article[data-status=working]', { hasText: 'Waiting for it.' });
    await expect(waiting).toHaveCount(agents, { timeout: TIMEOUT_MS });
    await waitForQuiet(pids);
    return cpuShares(pids, spans, spanMs);
  });
  return { values, floors: (await measureBlankPage(spans, spanMs)).cpu };
}

async function measureFlood({ quick }: Options) {
  const command = `yes 0123456789 | head -c ${quick ? 1e6 : 1e9} && touch printed`;
  const peak = await withWindow(running(command), async ({ pids, reaches, start }) => {
    const { cwd } = await reaches(await start('Print'), 'working');
    const deadline = performance.now() + TIMEOUT_MS;
    const readings: number[] = [];
    do {
      if (performance.now() > deadline) throw new Error('The command never ended.');
      await sleep(READING_INTERVAL_MS);
      readings.push(...(await memoryOf(pids)));
    } while (!existsSync(join(cwd, 'printed')));
    return Math.max(...readings);
  });
  return { values: [peak], floors: (await measureBlankPage()).memory };
}

export const scenario: Scenario = (options) => [
  {
    name: '12 busy but silent agents: CPU',
    unit: '% of a core',
    floorName: 'blank page',
    target: { plus: 2 },
    measure: () => measureSilence(options),
  },
  {
    name: 'A command prints 1 GB: highest memory',
    unit: 'MiB',
    floorName: 'blank page',
    target: { plus: 250 },
    measure: () => measureFlood(options),
  },
];
