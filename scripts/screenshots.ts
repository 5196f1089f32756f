import { expect } from '@playwright/test';
import { endProcess, launchChromium, spawnWeft } from '../test/e2e/support/doors.js';
import { isolatedEnv, makeScratch } from '../test/support/scratch.js';

const PICTURE = 'docs/images/wall.png';
const WAIT = { timeout: 120_000 };

const scratch = makeScratch();
const browser = await launchChromium();
const weft = spawnWeft(['serve'], { ...process.env, ...isolatedEnv, WEFT_HOME: scratch.path });
try {
  const page = await browser.newPage({
    viewport: { width: 1600, height: 1000 },
    deviceScaleFactor: 1.5,
    colorScheme: 'dark',
  });
  await page.goto(`${await weft.url()}?host=demo`);
  // The moment when the wall shows every kind of tile.
  for (const status of ['needs-you', 'failed', 'done']) {
    await expect(page.locator(`article[data-status=${status}]`).first()).toBeVisible(WAIT);
  }
  await page.screenshot({ path: PICTURE });
  console.log(`Wrote ${PICTURE}`);
} finally {
  await browser.close();
  await endProcess(weft.process);
  scratch.remove();
}
