import { createORPCClient, ORPCError } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { createStore } from 'zustand';
import { type HostId, REQUEST_ID_HEADER } from '../../shared/bridge.js';
import type { Api } from '../../shared/contract.js';
import { openSocket } from './socket.js';

/** What gives an agent a prompt. These are made again, under one id, when the reply is lost. */
const PROMPTING = new Set([
  'agents.create',
  'agents.createAttempts',
  'agents.send',
  'checks.askToFix',
  'landings.handBack',
  'review.sendComments',
]);

const MOST_REPEATS = 5;

const UNCERTAIN = 'The link keeps dropping, so this may have arrived. Look before you repeat it.';

type Link = RPCLink<{ requestId?: string }>;

/** An API that opens a new socket for the first call after one has closed. */
export class Connection {
  readonly api = createORPCClient<Api>({ call: (...call) => this.#call(...call) });
  /** How many prompts wait for the link to come back. */
  readonly held = createStore(() => 0);
  readonly #host: HostId;
  readonly #remoteName: string | null;
  readonly #waiting: (() => void)[] = [];
  #link: Link | undefined;
  #isUp = false;

  constructor(host: HostId, remoteName: string | null) {
    this.#host = host;
    this.#remoteName = remoteName;
  }

  /** Call it when the host has answered. What was waiting for it is sent again. */
  markUp(): void {
    this.#isUp = true;
    for (const resume of this.#waiting.splice(0)) resume();
    this.held.setState(0);
  }

  async #call(...[path, input, options]: Parameters<Link['call']>): Promise<unknown> {
    const name = path.join('.');
    // The relay holds a call until its next attempt, which may be long after the user meant it.
    if (this.#remoteName !== null && !this.#isUp && name !== 'fleet.watch') throw this.#down();
    const requestId = this.#isUp && PROMPTING.has(name) ? crypto.randomUUID() : undefined;
    for (let repeats = 0; ; repeats++) {
      try {
        this.#link ??= this.#open();
        return await this.#link.call(path, input, { ...options, context: { requestId } });
      } catch (cause) {
        if (cause instanceof ORPCError) throw cause;
        if (!requestId || options.signal?.aborted) throw this.#down(cause);
        if (repeats === MOST_REPEATS) throw new Error(UNCERTAIN, { cause });
        if (!this.#isUp) await new Promise<void>((resume) => this.#hold(resume));
      }
    }
  }

  #hold(resume: () => void) {
    this.#waiting.push(resume);
    this.held.setState(this.#waiting.length);
  }

  #open(): Link {
    const websocket = openSocket(this.#host);
    websocket.addEventListener('close', () => {
      this.#link = undefined;
      this.#isUp = false;
    });
    return new RPCLink({
      websocket,
      headers: ({ context }) => ({ [REQUEST_ID_HEADER]: context.requestId }),
    });
  }

  #down(cause?: unknown) {
    const name = this.#remoteName ?? 'Weft’s host';
    return new Error(`${name} cannot be reached. Try again once it is back.`, { cause });
  }
}
