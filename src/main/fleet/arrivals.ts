import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../shared/errors.js';
import { decode, encode } from '../store/format.js';
import { unlessMissing } from '../store/state-file.js';
import { type Arrival, arrivalSchema, undoArrival } from '../workspace/arrival.js';
import type { Services } from './services.js';

/** A note for each agent, from before its worktree is made until the agent itself is on disk. */
export class Arrivals {
  readonly #services: Services;
  readonly #folder: string;

  constructor(services: Services) {
    this.#services = services;
    this.#folder = join(services.store.home, 'state', 'arriving');
  }

  /** Does not wait for the disk: a note lost to a power cut only leaves an empty worktree. */
  async note(id: string, arrival: Arrival): Promise<void> {
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    await writeFile(join(this.#folder, id), encode(arrival), { mode: 0o600 });
  }

  /** Never rejects, since the next host drops the note of an agent that was saved. */
  drop(id: string): Promise<void> {
    return rm(join(this.#folder, id), { force: true }).catch(() => {});
  }

  /** Clears away what an earlier host made for agents that it did not live to save. */
  async undoAllBut(savedIds: string[]): Promise<void> {
    const { env, summary } = this.#services;
    for (const id of (await unlessMissing(readdir(this.#folder))) ?? []) {
      const note = decode(await readFile(join(this.#folder, id)), arrivalSchema);
      if (note.kind === 'newer') continue;
      if (note.kind === 'good' && !savedIds.includes(id)) {
        await undoArrival(env, id, note.value).catch((error: unknown) =>
          summary.notify(
            `${note.value.path} was made for an agent that never started, and has been left there. ${messageOf(error)}`,
          ),
        );
      }
      await this.drop(id);
    }
  }
}
