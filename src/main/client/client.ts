import { setTimeout as sleep } from 'node:timers/promises';
import type { HostId } from '../../shared/bridge.js';
import type { Api } from '../../shared/contract.js';
import { codeOf, messageOf } from '../../shared/errors.js';
import type { HostLink } from '../host/handshake.js';
import type { Host } from '../host/host.js';
import { startBackgroundHost } from './background-host.js';
import { apiOver, dial } from './dial.js';

/** How long another host may take to finish shutting down. */
const HANDOVER_TIMEOUT_MS = 30_000;
const RETRY_MS = 50;
const HANG_UP_TIMEOUT_MS = 1000;

/** The host's own end shows that it has read every frame, such as a last draft. */
const hangUp = (link: HostLink) =>
  new Promise<void>((resolve) => {
    setTimeout(() => link.terminate(), HANG_UP_TIMEOUT_MS).unref();
    link.once('close', resolve).close();
  });

function unusable(home: string, error: unknown): Error {
  const remedy = process.env.WEFT_AGENT_ID
    ? 'An agent cannot reach Weft from inside its sandbox.'
    : 'Set WEFT_HOME to a folder that you can write to.';
  const message = `The data folder ${home} cannot be used (${messageOf(error)}). ${remedy}`;
  return new Error(message, { cause: error });
}

/** Reaches the host of a data folder, and starts one when there is none. */
export class Client {
  readonly #home: string;
  readonly #hostsIn: 'this-process' | 'background';
  readonly #links = new Set<HostLink>();
  #ownHost: Host | undefined;
  #starting: Promise<void> | undefined;
  #closed = false;

  constructor(home: string, hostsIn: 'this-process' | 'background' = 'this-process') {
    this.#home = home;
    this.#hostsIn = hostsIn;
  }

  get isHosting(): boolean {
    return this.#ownHost !== undefined;
  }

  async connect(host: HostId): Promise<HostLink> {
    const link = await this.#findOrStart(host).catch((error: unknown) => {
      throw codeOf(error) === undefined ? error : unusable(this.#home, error);
    });
    this.#links.add(link);
    link.once('close', () => this.#links.delete(link));
    if (this.#closed) link.terminate();
    return link;
  }

  async api(host: HostId = 'local'): Promise<Api> {
    return apiOver(await this.connect(host));
  }

  /** Detaches. Agents end only if this process is their host. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled([this.#starting, ...[...this.#links].map(hangUp)]);
    await this.#ownHost?.close();
  }

  async #findOrStart(host: HostId): Promise<HostLink> {
    const deadline = Date.now() + HANDOVER_TIMEOUT_MS;
    for (let attempt = 0; Date.now() < deadline; attempt++) {
      const link = await dial(this.#home, host);
      if (link) return link;
      if (attempt > 0) await sleep(RETRY_MS);
      if (this.#closed) throw new Error('Weft is quitting.');
      await (this.#starting ??= this.#start().finally(() => (this.#starting = undefined)));
    }
    throw new Error(
      `Another Weft is still shutting down in ${this.#home}. End it, then try again.`,
    );
  }

  async #start() {
    if (this.#hostsIn === 'background') return startBackgroundHost(this.#home);
    const { startHost } = await import('../host/host.js');
    this.#ownHost ??= await startHost(this.#home);
  }
}
