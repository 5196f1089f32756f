import type { Update } from '../../../shared/update.js';
import { Alarm } from '../../fleet/alarm.js';
import { Feed } from '../../fleet/feed.js';
import type { Pacer } from '../../fleet/pacer.js';

const INTERVAL_MS = 250;

/** The end of a command's output, sent only to those who look at it. */
export class LiveOutput {
  readonly #feed: Feed<string, never>;
  readonly #due = new Alarm(INTERVAL_MS, () => this.#feed.reset());
  #tail = '';

  constructor(pacer: Pacer) {
    this.#feed = new Feed(pacer, () => Promise.resolve(() => this.#tail));
  }

  set(tail: string): void {
    this.#tail = tail;
    if (this.#feed.isWatched) this.#due.start();
  }

  watch(signal?: AbortSignal): AsyncGenerator<Update<string, never>, void> {
    return this.#feed.watch(signal);
  }
}
