import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';

interface Readings {
  /** When each mark was first in a frame, in milliseconds since the epoch. */
  seenAt: Record<string, number>;
  gaps: number[];
  longTasks: number;
}

/** Looks at every frame during `work`. That costs CPU, so never measure both at once. */
export async function watchFrames(page: Page, work: () => Promise<void>): Promise<Readings> {
  await page.evaluate(await readFile(new URL('frame-probe.js', import.meta.url), 'utf8'));
  await work();
  return page.evaluate<Readings>(
    'new Promise((done) => requestAnimationFrame(() => setTimeout(done))).then(readFrameProbe)',
  );
}
