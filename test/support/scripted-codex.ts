import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { writeCodexHome } from '../../src/main/demo/codex-home.js';
import { startModelServer } from '../../src/main/demo/model-server.js';
import type { Script } from '../../src/main/demo/script.js';
import { makeScratch } from './scratch.js';

/** A folder that is removed when the current test ends. */
export function scratchFolder() {
  const scratch = makeScratch();
  onTestFinished(scratch.remove);
  return scratch.path;
}

/** A Codex home of its own on a scripted model, for the length of the current test. */
export async function scriptedCodex(script: Script, { routes, ...homeOptions }: any = {}) {
  const folder = scratchFolder();
  const server = await startModelServer(script, routes);
  onTestFinished(() => server.close());
  const codexHome = join(folder, 'codex');
  const env = await writeCodexHome(codexHome, server.url, homeOptions);
  return { folder, codexHome, env, modelUrl: server.url };
}
