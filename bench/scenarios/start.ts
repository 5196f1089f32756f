import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { World } from '../../test/e2e/support/app.js';
import { endProcess } from '../../test/e2e/support/doors.js';
import { type CommandLine, weftCommand } from '../measure/command.js';
import { all } from '../measure/paint.js';
import { takeTurns } from '../measure/samples.js';
import type { Scenario } from '../row.js';
import { withBrowser } from '../subjects/browser.js';
import { answers, tasks, withWeft, withWorld } from '../subjects/weft.js';

const TIMEOUT_MS = 60_000;

const plainServer = (tiles: number): CommandLine => [
  process.execPath,
  '-e',
  `const server = require('node:http')
    .createServer((_, response) => response
      .writeHead(200, { 'content-type': 'text/html' })
      .end('<article data-status="done">Task</article>'.repeat(${tiles})))
    .listen(0, '127.0.0.1', () => console.log('http://127.0.0.1:' + server.address().port))`,
];

/** Starts a server and a browser together, and waits for the frame that holds every tile. */
async function timeStart({ env }: World, [file, ...args]: CommandLine, tiles: number) {
  const start = performance.now();
  const server = spawn(file, args, { env, stdio: ['ignore', 'pipe', 'ignore'] });
  const address = once(createInterface(server.stdout), 'line', {
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  return withBrowser(async ({ page }) => {
    await page.goto((await address)[0], { waitUntil: 'commit' });
    const finished = page.locator('article[data-status=done]');
    await page.evaluate(`new Promise((done) => {
      const isFull = () => ${all('article[data-status=done]')}.length === ${tiles};
      const look = () => (isFull() ? setTimeout(done) : requestAnimationFrame(look));
      requestAnimationFrame(look);
      setTimeout(done, ${TIMEOUT_MS});
    })`);
    const taken = performance.now() - start;
    if ((await finished.count()) !== tiles) throw new Error('The wall never filled.');
    return taken;
  }).finally(() => endProcess(server));
}

export const scenario: Scenario = ({ quick, runs }) => [
  {
    name: 'Start to a usable wall, with 32 stored agents',
    unit: 'ms',
    floorName: 'Node, Chromium and a plain page',
    target: { times: 2 },
    measure: () =>
      withWorld(answers, async (world) => {
        const tiles = quick ? 2 : 32;
        await withWeft(world, ({ store }) => store(tasks(tiles)));
        return takeTurns(
          runs(11),
          () => timeStart(world, weftCommand('serve'), tiles),
          () => timeStart(world, plainServer(tiles), tiles),
        );
      }),
  },
];
