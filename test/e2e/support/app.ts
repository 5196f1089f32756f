import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { apiOver, dial } from '../../../src/main/client/dial.js';
import { writeCodexHome } from '../../../src/main/demo/codex-home.js';
import { startModelServer } from '../../../src/main/demo/model-server.js';
import type { Script } from '../../../src/main/demo/script.js';
import type { HostId } from '../../../src/shared/bridge.js';
import type { Api } from '../../../src/shared/contract.js';
import { makeRepository } from '../../support/repository.js';
import { isolatedEnv, makeScratch } from '../../support/scratch.js';
import { type Door, DOORS, endProcess, type Env, type Running } from './doors.js';

/** A data folder, a Codex home on a scripted model and a git repository, all of them scratch. */
export async function makeWorld(
  script: Script,
  codexOptions?: Parameters<typeof writeCodexHome>[2],
  otherRoutes?: Parameters<typeof startModelServer>[1],
) {
  const scratch = makeScratch();
  const model = await startModelServer(script, otherRoutes);
  const home = join(scratch.path, 'weft');
  const repository = makeRepository(join(scratch.path, 'project'));
  const env = {
    ...(process.env as Env),
    ...isolatedEnv,
    ...(await writeCodexHome(join(scratch.path, 'codex'), model.url, codexOptions)),
    WEFT_HOME: home,
  };
  async function remove() {
    await model.close();
    scratch.remove();
  }
  return { folder: scratch.path, home, repository, env, remove };
}

export type World = Awaited<ReturnType<typeof makeWorld>>;

/** The built app in a scratch world. `page` and `api` are new after each `start`. */
export class App {
  readonly world: World;
  readonly #door: Door;
  #running: (Running & { api: Api }) | undefined;

  constructor(world: World, door: Door) {
    this.world = world;
    this.#door = door;
  }

  get page() {
    return this.#running!.page;
  }

  get api() {
    return this.#running!.api;
  }

  get pid() {
    return this.#running!.process.pid!;
  }

  /** Only behind the `electron` door. */
  get electron() {
    return this.#running!.electron!;
  }

  async start() {
    const running = await DOORS[this.#door](this.world.env);
    try {
      this.#running = { ...running, api: await attach(this.world.home) };
    } catch (error) {
      await running.quit();
      throw error;
    }
    return this;
  }

  async trustRepository() {
    return this.api.projects.trust({ path: this.world.repository });
  }

  /** The fleet as the host has it now. */
  async fleet() {
    for await (const update of await this.api.fleet.watch()) {
      if ('snapshot' in update) return update.snapshot;
    }
    throw new Error('The host sent no snapshot.');
  }

  /** Whether `text` has reached Weft's state on disk, and so would outlive a kill. */
  hasStored(text: string) {
    return readdirSync(this.world.home, { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith('.json'))
      .some((path) => readFileSync(join(this.world.home, path), 'utf8').includes(text));
  }

  async kill() {
    await endProcess(this.#running!.process, 'SIGKILL');
    await this.quit();
  }

  async quit() {
    await this.#running?.quit();
    this.#running = undefined;
  }

  async restart() {
    await this.quit();
    await this.start();
  }
}

/** Waits for the app's own host. A `Client` would start one in the test's process. */
export async function attach(home: string, host: HostId = 'local') {
  for (let attempt = 0; attempt < 600; attempt++) {
    const socket = await dial(home, host);
    if (socket) return apiOver(socket);
    await sleep(50);
  }
  throw new Error(`No host appeared in ${home}.`);
}
