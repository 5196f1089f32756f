import { spawn } from 'node:child_process';
import { on } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { build, Platform } from 'electron-builder';
import config from '../../electron-builder.js';
import { packageRoot } from '../../src/main/client/index.js';
import { endProcess } from '../e2e/support/doors.js';
import { expect, test } from '../e2e/support/fixtures.js';
import { descendantsOf } from '../support/processes.js';
import { driveDemo } from './demo.js';

const standIn = process.env.ELECTRON_OVERRIDE_DIST_PATH;

/** An older runtime lacks one fuse, and needs the loader that sits beside the archive. */
const onStandIn = (electronDist: string) => ({
  electronDist,
  electronVersion: JSON.parse(
    readFileSync(join(electronDist, 'resources/app/package.json'), 'utf8'),
  ).version,
  electronFuses: {
    ...config.electronFuses,
    onlyLoadAppFromAsar: false,
    grantFileProtocolExtraPrivileges: undefined,
  },
});

test('the packaged Linux app runs the demo on the Codex that it ships', async ({ newWorld }) => {
  const { folder, env } = await newWorld(async function* () {});
  const file = join(folder, 'electron-builder.json');
  const directories = { ...config.directories, output: folder };
  writeFileSync(
    file,
    JSON.stringify({ ...config, directories, ...(standIn && onStandIn(standIn)) }),
  );
  await build({
    projectDir: packageRoot(),
    targets: Platform.LINUX.createTarget('dir'),
    config: file,
  });
  const unpacked = join(folder, 'linux-unpacked');
  const archive = standIn ? [join(unpacked, 'resources/app.asar')] : [];
  // The fuses refuse Node's inspector, so the page is driven through Chromium's.
  const args = [...archive, '--demo', '--remote-debugging-port=0', '--no-sandbox'];
  const app = spawn(join(unpacked, 'weft-desktop'), ['--inspect=127.0.0.1:0', ...args], {
    cwd: folder,
    env,
  });
  try {
    let address: string | undefined;
    for await (const [text] of on(app.stderr, 'data')) {
      if ((address = /ws:\/\/\S+/.exec(String(text))?.[0])) break;
    }
    // Node's would have announced itself first.
    expect(address).toContain('/devtools/browser/');
    const [context] = (await chromium.connectOverCDP(address!, { noDefaults: true })).contexts();
    await driveDemo(context.pages()[0] ?? (await context.waitForEvent('page')));
    expect(JSON.stringify(descendantsOf(app.pid!))).toContain(
      join(unpacked, 'resources/app.asar.unpacked/node_modules/@openai'),
    );
  } finally {
    await endProcess(app);
  }
});
