const MIN_INTERVAL_MS = 33;
const MAX_INTERVAL_MS = 66;
const MS_PER_STREAM = 4;

/**
 * Sends all streaming text on one beat, since a client's cost follows the frames it paints.
 * Text that follows a pause goes out at once, and the beat slows as more agents stream.
 */
export class Pacer {
  readonly #waiting = new Set<() => void>();
  #isBeating = false;

  schedule(flush: () => void): void {
    this.#waiting.add(flush);
    if (this.#isBeating) return;
    this.#isBeating = true;
    setImmediate(() => this.#beat());
  }

  #beat() {
    const streams = this.#waiting.size;
    this.#isBeating = streams > 0;
    if (!this.#isBeating) return;
    for (const flush of this.#waiting) flush();
    this.#waiting.clear();
    const interval = Math.min(MIN_INTERVAL_MS + MS_PER_STREAM * (streams - 1), MAX_INTERVAL_MS);
    setTimeout(() => this.#beat(), interval).unref();
  }
}
