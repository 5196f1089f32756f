import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { launchChromium, VIEWPORT } from '../../test/e2e/support/doors.js';
import { descendantsOf } from '../../test/support/processes.js';
import { cpuTime } from '../measure/processes.js';

export interface Tab {
  page: Page;
  /** Every process of the browser. */
  pids: () => number[];
}

/** Lets the work of loading die down before anything is measured. */
export const settle = () => sleep(1000);

const QUIET = { spanMs: 500, cpuMs: 20, tries: 20 };

/** A new browser is busy with itself for a few seconds, which would swell any CPU figure. */
export async function waitForQuiet(pids: Tab['pids']): Promise<void> {
  for (let tries = 0; tries < QUIET.tries; tries++) {
    if ((await cpuTime(pids, () => sleep(QUIET.spanMs))) <= QUIET.cpuMs) return;
  }
}

/** A fresh browser for each measurement, so that none inherits another's memory. */
export async function withBrowser<T>(work: (tab: Tab) => Promise<T>): Promise<T> {
  const browser = await launchChromium();
  try {
    const session = await browser.newBrowserCDPSession();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const { id } = processInfo.find(({ type }) => type === 'browser')!;
    const page = await browser.newPage({ viewport: VIEWPORT });
    return await work({ page, pids: () => [id, ...descendantsOf(id).map(({ pid }) => pid)] });
  } finally {
    await browser.close();
  }
}
