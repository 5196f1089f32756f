import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { launchChromium, VIEWPORT } from '../../test/e2e/support/doors.js';
import { descendantsOf } from '../../test/support/processes.js';

export interface Tab {
  page: Page;
  /** Every process of the browser. */
  pids: () => number[];
}

/** Lets the work of loading die down before anything is measured. */
export const settle = () => sleep(1000);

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
