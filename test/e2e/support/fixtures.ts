import { test as base, type Page } from '@playwright/test';
import type { Script } from '../../../src/main/demo/script.js';
import { App, makeWorld, type World } from './app.js';
import { type Door, endProcess, type Env, spawnWeft } from './doors.js';

export { expect } from '@playwright/test';

interface Fixtures {
  /** Where `startApp` shows the app. Choose with `test.use({ door })`. */
  door: Door;
  newWorld: typeof makeWorld;
  /** Starts the built app on a scripted model, or in a world made earlier. */
  startApp: (scriptOrWorld: Script | World) => Promise<App>;
  weft: (args: string[], env: Env) => ReturnType<typeof spawnWeft>;
}

export const test = base.extend<Fixtures>({
  door: ['chromium', { option: true }],

  async newWorld({}, provide) {
    const worlds: World[] = [];
    await provide(async (...args) => {
      const world = await makeWorld(...args);
      worlds.push(world);
      return world;
    });
    for (const world of worlds) await world.remove();
  },

  async startApp({ door, newWorld }, provide) {
    const apps: App[] = [];
    await provide(async (given) => {
      const app = new App(typeof given === 'function' ? await newWorld(given) : given, door);
      apps.push(app);
      return app.start();
    });
    for (const app of apps) await app.quit();
  },

  // Naming `newWorld` makes the commands end before their folders are removed.
  async weft({ newWorld: _outlivesThis }, provide) {
    const started: ReturnType<typeof spawnWeft>[] = [];
    await provide((args, env) => {
      const command = spawnWeft(args, env);
      started.push(command);
      return command;
    });
    for (const command of started) await endProcess(command.process);
  },
});

export const tileOf = (page: Page, title: string) =>
  page.getByRole('article', { name: title, exact: true });
