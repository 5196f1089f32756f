import { endProcess, launchChromium, spawnWeft } from '../test/e2e/support/doors.js';
import { isolatedEnv, makeScratch } from '../test/support/scratch.js';

const scratch = makeScratch();
const browser = await launchChromium();
const weft = spawnWeft(['serve'], { ...process.env, ...isolatedEnv, WEFT_HOME: scratch.path });
try {
  const page = await browser.newPage({
    viewport: { width: 1600, height: 1000 },
    deviceScaleFactor: 1.5,
    colorScheme: 'dark',
  });
  page.setDefaultTimeout(120_000);
  const take = async (name: string) => {
    await page.screenshot({ path: `docs/images/${name}.png` });
    console.log(`Wrote docs/images/${name}.png`);
  };
  await page.goto(`${await weft.url()}?host=demo`);

  const tiles = page.getByRole('article');
  for (const text of ['Needs approval', 'passed on this code', 'Conflicts with']) {
    await tiles.getByText(text).first().waitFor();
  }
  await take('wall');

  await tiles.getByRole('button', { name: 'Review', exact: true }).first().click();
  await page.getByRole('region', { name: 'Workspace' }).locator('[style*=color]').first().waitFor();
  await take('review');
} finally {
  await browser.close();
  await endProcess(weft.process);
  scratch.remove();
}
