import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { packageRoot } from '../../src/main/client/index.js';
import { say } from '../../src/main/demo/script.js';
import { endProcess, launchChromium, VIEWPORT } from '../e2e/support/doors.js';
import { expect, test } from '../e2e/support/fixtures.js';
import { driveDemo } from './demo.js';

const run = async (command: string, args: string[], options: object) =>
  (await promisify(execFile)(command, args, options)).stdout;

const PROGRAM = `import { createCodexHarnessAdapter } from 'weft/harness';

const adapter = createCodexHarnessAdapter({ model: 'gpt-6-sol' });
const session = await adapter.openSession({ target: 'local', workspace: WORKSPACE });
for await (const event of adapter.runTurn({ session, prompt: 'Hi' })) console.log(event.type);
await adapter.closeSession({ session });

// @ts-expect-error The types are real, and so refuse a sandbox that is not offered.
export const wrong = () => createCodexHarnessAdapter({ model: 'm', sandbox: 'none' });
`;

const SOURCES = {
  async tarball(folder: string) {
    const args = ['pack', '--json', '--ignore-scripts', '--pack-destination', folder];
    return join(folder, JSON.parse(await run('npm', args, { cwd: packageRoot() }))[0].filename);
  },
  'git URL': async () => `git+${pathToFileURL(packageRoot()).href}`,
};

for (const [name, sourceIn] of Object.entries(SOURCES)) {
  test(`installed from a ${name}, the demo, a run and the library work`, async ({ newWorld }) => {
    const world = await newWorld(async function* () {
      yield say('Hello from outside.');
    });
    const cwd = join(world.folder, 'consumer');
    mkdirSync(cwd);
    writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
    await run('npm', ['install', '--no-audit', '--no-fund', await sourceIn(cwd)], { cwd });
    const PATH = join(cwd, 'node_modules', '.bin') + delimiter + process.env.PATH;
    // With no display the demo opens in a browser, and `true` is one that opens nothing.
    const env = { ...world.env, PATH, DISPLAY: '', WAYLAND_DISPLAY: '', BROWSER: 'true' };

    writeFileSync(join(cwd, 'main.ts'), PROGRAM.replace('WORKSPACE', JSON.stringify(cwd)));
    const tsc = join(packageRoot(), 'node_modules', '.bin', 'tsc');
    await run(tsc, ['--strict', '--module', 'nodenext', '--target', 'es2022', 'main.ts'], { cwd });
    expect(await run('node', ['main.js'], { cwd, env })).toMatch(/completed\n$/);

    const demo = spawn('weft', ['demo'], { cwd, env });
    const browser = await launchChromium();
    try {
      const [url] = await once(createInterface(demo.stdout), 'line');
      const page = await browser.newPage({ viewport: VIEWPORT });
      await page.goto(url);
      await driveDemo(page);
      const answer = await run('weft', ['run', '--trust', 'Hi'], { cwd: world.repository, env });
      expect(answer).toBe('Hello from outside.\n');
    } finally {
      await browser.close();
      await endProcess(demo);
    }
  });
}
