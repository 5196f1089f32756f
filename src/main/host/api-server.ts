import { EventEmitter } from 'node:events';
import type { Duplex } from 'node:stream';
import type { AnyRouter } from '@orpc/server';
import { RPCHandler } from '@orpc/server/ws';
import { type HostId, REQUEST_ID_HEADER } from '../../shared/bridge.js';
import { asWebSocket, type Channel } from './channel.js';
import type { Replies } from './replies.js';

const MAX_REQUEST_ID_LENGTH = 100;

/** Takes a client, for as long as it stays. */
export type Serve = (client: Channel) => void;

export function serveRouter(router: AnyRouter, replies?: Replies): Serve {
  const handler = new RPCHandler(router, {
    interceptors: [
      (call) => {
        const id = call.request.headers[REQUEST_ID_HEADER];
        const isMarked = typeof id === 'string' && id.length <= MAX_REQUEST_ID_LENGTH;
        return replies && isMarked ? replies.once(id, () => call.next()) : call.next();
      },
    ],
  });
  return (client) =>
    void handler.upgrade(asWebSocket(client) as Parameters<typeof handler.upgrade>[0]);
}

/** Holds the clients that the socket and the web port let in. */
export class ApiServer extends EventEmitter<{ left: [] }> {
  readonly #serviceOf: (host: HostId) => Promise<Serve>;
  readonly #clients = new Set<Duplex>();
  #closed = false;

  constructor(serviceOf: (host: HostId) => Promise<Serve>) {
    super();
    this.#serviceOf = serviceOf;
  }

  /** One whose handshake is under way counts too. */
  get hasClients(): boolean {
    return this.#clients.size > 0;
  }

  /** Gives nothing once it is closing. */
  async admit(client: Duplex, host: HostId): Promise<Serve | undefined> {
    if (this.#closed) return undefined;
    this.#clients.add(client);
    client.once('close', () => {
      this.#clients.delete(client);
      this.emit('left');
    });
    const serve = await this.#serviceOf(host);
    return client.destroyed ? undefined : serve;
  }

  /** Drops every client. */
  close(): void {
    this.#closed = true;
    for (const client of this.#clients) client.destroy();
  }
}
