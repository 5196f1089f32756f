import { mkdir } from 'node:fs/promises';
import pLimit from 'p-limit';
import { Child, type ChildOptions } from '../codex/child.js';
import { faultOf } from '../codex/errors.js';
import { pinnedBinary } from '../codex/pinned-binary.js';
import type { Rpc } from '../codex/rpc.js';
import { refuseIfTooOld } from '../codex/version.js';
import { Alarm } from './alarm.js';
import type { Timings } from './timings.js';

const MAX_CONCURRENT_STARTS = 4;
const START_ATTEMPTS = 3;
const PROBE_MS = 15_000;
const MAX_MESSAGE_LENGTH = 64 * 1024 * 1024;

export interface PoolOptions {
  /** An empty folder, so that a child on its own picks up no project's configuration. */
  folder: string;
  env: Promise<NodeJS.ProcessEnv>;
  /** Empty for the pinned Codex. */
  codexPath: () => string;
  timings: Timings;
}

interface Service {
  child: Promise<Child>;
  reads: Set<Promise<unknown>>;
}

async function startSupported(options: ChildOptions) {
  const child = await Child.start(options);
  try {
    refuseIfTooOld(options.executable, child.version);
    return child;
  } catch (error) {
    await child.close();
    throw error;
  }
}

/** Starts every child, keeps one ready when it will soon be needed, and one for reading. */
export class Pool {
  readonly #options: PoolOptions;
  readonly #limit = pLimit(MAX_CONCURRENT_STARTS);
  readonly #closed = new AbortController();
  readonly #retiring = new Set<Promise<void>>();
  readonly #idle: Alarm;
  #spare: Promise<Child> | undefined;
  #service: Service | undefined;

  constructor(options: PoolOptions) {
    this.#options = options;
    this.#idle = new Alarm(options.timings.parkMs, () => this.renew());
  }

  get executable(): string {
    return this.#options.codexPath() || pinnedBinary();
  }

  /** Starts a Codex only to learn its version. Rejects unless agents could run on it. */
  async versionOf(executable: string): Promise<string | null> {
    const timeout = AbortSignal.timeout(PROBE_MS);
    const child = await this.startWith({ executable }, timeout);
    await child.close();
    return child.version;
  }

  /** A child with options of its own, which the caller must close. */
  startWith(own: Partial<ChildOptions>, signal: AbortSignal): Promise<Child> {
    return this.#start(AbortSignal.any([this.#closed.signal, signal]), own);
  }

  /** Starts the next child ahead of need. */
  warm(): void {
    this.#spare ??= this.#start(this.#closed.signal);
    // Whoever takes the spare tries again, and hears why that fails.
    this.#spare.catch(() => {});
    this.#idle.restart();
  }

  /** A child with no thread yet, which the caller must close. */
  async take(signal: AbortSignal): Promise<Child> {
    this.#closed.signal.throwIfAborted();
    const spare = this.#spare;
    this.#spare = undefined;
    const child = await spare?.catch(() => undefined);
    return child && !child.rpc.failure ? child : this.#start(signal);
  }

  /** Asks the threadless child, which serves account, models and every agent's history. */
  async read<T>(request: (rpc: Rpc) => Promise<T>): Promise<T> {
    const { child, reads } = (this.#service ??= this.#startService());
    const result = child.then(({ rpc }) => request(rpc));
    reads.add(result);
    try {
      return await result;
    } finally {
      reads.delete(result);
      this.#idle.restart();
    }
  }

  /** Lets go of the pool's own children, which know only the sign-in that they started with. */
  renew(): void {
    if (this.#spare) this.#retire(this.#spare, []);
    if (this.#service) this.#retire(this.#service.child, this.#service.reads);
    this.#spare = this.#service = undefined;
  }

  async close(): Promise<void> {
    this.#closed.abort(new Error('Weft is quitting.'));
    this.#service?.reads.clear();
    this.renew();
    this.#idle.cancel();
    await Promise.all(this.#retiring);
  }

  #retire(child: Promise<Child>, reads: Iterable<Promise<unknown>>) {
    const gone = Promise.allSettled(reads)
      .then(async () => (await child).close())
      .catch(() => {})
      .finally(() => this.#retiring.delete(gone));
    this.#retiring.add(gone);
  }

  #startService(): Service {
    const service: Service = { child: this.#start(this.#closed.signal), reads: new Set() };
    const forget = () => {
      if (this.#service === service) this.#service = undefined;
    };
    service.child.then(({ rpc }) => rpc.once('failed', forget), forget);
    return service;
  }

  async #start(signal: AbortSignal, own: Partial<ChildOptions> = {}): Promise<Child> {
    const { folder, env, timings } = this.#options;
    await mkdir(folder, { recursive: true });
    const options = {
      executable: own.executable ?? this.executable,
      cwd: folder,
      env: await env,
      requestTimeoutMs: timings.requestMs,
      shutdownTimeoutMs: timings.shutdownMs,
      maxMessageLength: MAX_MESSAGE_LENGTH,
      signal,
      ...own,
    };
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#limit(() => startSupported(options));
      } catch (error) {
        // Children that start together on a new Codex home can lose a race for its database.
        if (faultOf(error) !== 'exited' || attempt === START_ATTEMPTS) throw error;
      }
    }
  }
}
