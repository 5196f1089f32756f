import { mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import type { World } from '../e2e/support/app.js';
import { endProcess, spawnWeft } from '../e2e/support/doors.js';

/** The built `weft serve`, as a process of its own that can be ended and started again. */
export class Host {
  readonly #world: World;
  #running!: ReturnType<typeof spawnWeft>;

  constructor(world: World) {
    this.#world = world;
    mkdirSync(join(world.folder, 'disk'), { mode: 0o700 });
    mkdirSync(world.home, { mode: 0o700 });
    this.plugDisk();
  }

  get pid() {
    return this.#running.process.pid!;
  }

  get stderr() {
    return this.#running.output.stderr;
  }

  /** What it said, if it has ended. */
  get lastWords() {
    const { process, output } = this.#running;
    const ending = process.signalCode ?? process.exitCode;
    return ending === null ? undefined : `The host ended with ${ending}. ${output.stderr}`;
  }

  /** Gives the address of its page. */
  start(env = {}) {
    // With `TERM` set, it does not ask a login shell for the PATH.
    this.#running = spawnWeft(['serve'], { ...this.#world.env, TERM: 'dumb', ...env });
    return this.#running.url();
  }

  end(signal?: NodeJS.Signals) {
    return endProcess(this.#running.process, signal);
  }

  /** Makes every read and write of Weft's state fail, even for root, whom no file mode stops. */
  unplugDisk() {
    this.#pointStateAt(devNull);
  }

  plugDisk() {
    this.#pointStateAt(join(this.#world.folder, 'disk'));
  }

  #pointStateAt(target: string) {
    const next = join(this.#world.folder, 'next-state');
    symlinkSync(target, next);
    renameSync(next, join(this.#world.home, 'state'));
  }
}
