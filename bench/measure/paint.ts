import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { repeat } from './samples.js';

export const FRAME_MS = 1000 / 60;

const TIMEOUT_MS = 60_000;
const PROBE = readFileSync(new URL('paint-probe.js', import.meta.url), 'utf8');

/** A JavaScript expression, for the page to evaluate. */
export type Condition = string;

export const all = (selector: string): string =>
  `[...document.querySelectorAll(${JSON.stringify(selector)})]`;

export const shows = (selector: string, text = ''): Condition =>
  `${all(selector)}.some((each) => each.textContent.includes(${JSON.stringify(text)}))`;

export const lacks = (selector: string, text = ''): Condition => `!${shows(selector, text)}`;

/**
 * From the first key or click of `act`, or else its start, to the end of the first frame in which
 * `condition` holds. Rejects if it holds already.
 */
export async function timeToPaint(page: Page, act: () => unknown, condition: Condition) {
  await page.evaluate(`${PROBE}; watchForPaint(() => ${condition})`);
  const start = performance.timeOrigin + performance.now();
  await act();
  const paint = await page.evaluate<{ inputAt?: number; paintedAt: number } | undefined>(
    `Promise.race([awaitedPaint, new Promise((giveUp) => setTimeout(giveUp, ${TIMEOUT_MS}))])`,
  );
  if (!paint) throw new Error(`The page never showed this: ${condition}`);
  return paint.paintedAt - (paint.inputAt ?? start);
}

/** The time that a frame takes in this browser, so many times. */
export const frameTimes = (page: Page, runs: number): Promise<number[]> =>
  repeat(runs, () =>
    page.evaluate<number>(`new Promise((done) =>
      requestAnimationFrame((first) => requestAnimationFrame((next) => done(next - first))))`),
  );
