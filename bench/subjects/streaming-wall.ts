import { expect } from '@playwright/test';
import { say, type Script } from '../../src/main/demo/script.js';
import { type Load, Stream } from '../stream.js';
import { waitForQuiet, type Tab, withBrowser } from './browser.js';
import { type Box, servePlainPage } from './plain-page.js';
import { tasks, withWindow } from './weft.js';

/** A page of tiles, each about to stream. `pids` also holds the host, where there is one. */
export interface Wall extends Tab {
  stream: Stream;
  /** Streams, and resolves once the page holds all of it. */
  play: () => Promise<void>;
}

type Measure<T> = (wall: Wall) => Promise<T>;

const TIMEOUT_MS = 60_000;

async function readyWall({ page, pids }: Tab, stream: Stream): Promise<Wall> {
  await expect(page.locator('article')).toHaveCount(stream.load.agents, { timeout: TIMEOUT_MS });
  await expect.poll(() => stream.waiting, { timeout: TIMEOUT_MS }).toBe(stream.load.agents);
  // `waitForFunction` would load Playwright's own script into the page, on Weft's account.
  const holds = (marks: string[]) =>
    page.evaluate((all) => all.every((mark) => document.body.textContent.includes(mark)), marks);
  await holds([]);
  await waitForQuiet(pids);
  async function play() {
    const lastMarks = await stream.play();
    await expect.poll(() => holds(lastMarks), { intervals: [50], timeout: TIMEOUT_MS }).toBe(true);
  }
  return { page, pids, stream, play };
}

export function onWeft<T>(load: Load, measure: Measure<T>) {
  const stream = new Stream(load);
  const script: Script = async function* () {
    yield say(stream.deltas());
  };
  return withWindow(script, async (window) => {
    for (const task of tasks(load.agents)) await window.start(task);
    const result = await measure(await readyWall(window, stream));
    const tiles = await window.page.locator('article').all();
    const grid = await Promise.all(tiles.map(async (tile) => (await tile.boundingBox())!));
    return { result, grid };
  });
}

async function onPlainPage<T>(load: Load, grid: Box[], measure: Measure<T>) {
  const stream = new Stream(load);
  const server = await servePlainPage(stream, grid);
  return withBrowser(async (tab) => {
    await tab.page.goto(server.url);
    return measure(await readyWall(tab, stream));
  }).finally(server.close);
}

/** Takes one measurement of Weft, and then the same of a plain page with Weft's grid. */
export async function onBothWalls<T>(load: Load, measure: Measure<T>) {
  const { result, grid } = await onWeft(load, measure);
  return { weft: result, plain: await onPlainPage(load, grid, measure) };
}
