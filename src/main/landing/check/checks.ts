import type { Receipt } from '../../../shared/check.js';
import type { Feature } from '../../fleet/feature.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { type CheckRun, Runner } from './runner.js';

export class Checks implements Feature {
  readonly #runner: Runner;

  constructor(fleet: OpenFleet) {
    this.#runner = new Runner(fleet);
  }

  /** Undefined where the project has none. Rejects while it is not confirmed. */
  commandOf(projectId: string): Promise<string | undefined> {
    return this.#runner.commandOf(projectId);
  }

  /** Checks any folder of a project. Rejects if that cannot be done, or is cancelled. */
  run(run: CheckRun): Promise<Receipt> {
    return this.#runner.run(run);
  }

  close(): Promise<void> {
    return this.#runner.close();
  }
}
