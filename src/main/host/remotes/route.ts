import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../../shared/errors.js';
import type { Channel } from '../channel.js';
import { dialCommand } from './dial-command.js';
import { splitCommand } from './split-command.js';

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 60_000;

/** The way to one remote host. Each client gets a link of its own, and all share one backoff. */
export class Route {
  readonly #command: string;
  readonly #env: Promise<NodeJS.ProcessEnv>;
  readonly #onFault: (fault: string | null) => void;
  readonly #closed = new AbortController();
  #pauseMs = FIRST_PAUSE_MS;
  #pause: { over: Promise<void>; skip: AbortController } | undefined;

  constructor(
    command: string,
    env: Promise<NodeJS.ProcessEnv>,
    onFault: (fault: string | null) => void,
  ) {
    this.#command = command;
    this.#env = env;
    this.#onFault = onFault;
  }

  /** Makes one attempt, once the backoff allows it. The link lasts until `unwanted` at most. */
  async open(unwanted: AbortSignal): Promise<Channel> {
    const { signal } = this.#closed;
    const fail = (fault: string) => unwanted.aborted || signal.aborted || this.#fail(fault);
    await this.#pause?.over;
    unwanted.throwIfAborted();
    try {
      const link = await dialCommand(splitCommand(this.#command), await this.#env, { signal });
      this.#onFault(null);
      // A link that drops as soon as it is made goes on backing off.
      link.once('pong', () => (this.#pauseMs = FIRST_PAUSE_MS));
      void link.ended.then(fail);
      return link;
    } catch (error) {
      fail(messageOf(error));
      throw error;
    }
  }

  retryNow(): void {
    this.#pauseMs = FIRST_PAUSE_MS;
    this.#pause?.skip.abort();
  }

  close(): void {
    this.#closed.abort();
    this.retryNow();
  }

  #fail(fault: string) {
    this.#onFault(fault);
    if (this.#pause) return;
    const skip = new AbortController();
    const resume = () => void (this.#pause = undefined);
    const over = sleep(this.#pauseMs, null, { signal: skip.signal }).then(resume, resume);
    this.#pause = { over, skip };
    this.#pauseMs = Math.min(this.#pauseMs * 2, LONGEST_PAUSE_MS);
  }
}
