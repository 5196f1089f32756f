import pLimit, { type LimitFunction } from 'p-limit';

/** Lets a few jobs run at once. One that is cancelled while it waits rejects at once. */
export class Places {
  readonly #limit: LimitFunction;
  readonly #closed = new AbortController();
  readonly #jobs = new Set<Promise<void>>();

  constructor(count: number) {
    this.#limit = pLimit(count);
  }

  run<T>(work: (signal: AbortSignal) => Promise<T>, cancel?: AbortSignal): Promise<T> {
    const signal = AbortSignal.any([this.#closed.signal, ...(cancel ? [cancel] : [])]);
    return new Promise<T>((resolve, reject) => {
      signal.throwIfAborted();
      const leave = () => reject(signal.reason);
      signal.addEventListener('abort', leave);
      const job = this.#limit(async () => {
        signal.removeEventListener('abort', leave);
        if (!signal.aborted) await work(signal).then(resolve, reject);
        this.#jobs.delete(job);
      });
      this.#jobs.add(job);
    });
  }

  get isBusy(): boolean {
    return this.#jobs.size > 0;
  }

  /** Cancels every job, and waits for their ends. */
  async close(): Promise<void> {
    this.#closed.abort(new Error('Weft is quitting.'));
    await Promise.all(this.#jobs);
  }
}
