import { EventEmitter } from 'node:events';
import { type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { AnyRouter } from '@orpc/server';
import { RPCHandler } from '@orpc/server/ws';
import { type WebSocket, WebSocketServer } from 'ws';
import { type HostId, isHostId, REQUEST_ID_HEADER } from '../../shared/bridge.js';
import { messageOf } from '../../shared/errors.js';
import { MAX_API_MESSAGE_BYTES } from '../../shared/limits.js';
import { sendFrame } from './frames.js';
import type { Replies } from './replies.js';

const MAX_REQUEST_ID_LENGTH = 100;

/** Takes a client, for as long as it stays. */
export type Serve = (client: WebSocket) => void;

export interface Upgrade {
  request: IncomingMessage;
  socket: Duplex;
  head: Buffer;
}

export function refuseUpgrade({ socket }: Upgrade, status: number, reason = ''): void {
  socket.on('error', () => socket.destroy());
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nconnection: close\r\n\r\n`;
  socket.end(head + reason, () => socket.destroy());
}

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
    void handler.upgrade({
      addEventListener: client.addEventListener.bind(client),
      send: (frame: Parameters<WebSocket['send']>[0]) => sendFrame(client, frame),
    });
}

/** Serves the API to the WebSockets that the socket and the web port let in. */
export class ApiServer extends EventEmitter<{ left: [] }> {
  readonly #sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_API_MESSAGE_BYTES });
  readonly #serviceOf: (host: HostId) => Promise<Serve>;
  #clients = 0;
  #closed = false;

  /** `greeting` is header lines for every handshake. */
  constructor(serviceOf: (host: HostId) => Promise<Serve>, greeting: string[] = []) {
    super();
    this.#serviceOf = serviceOf;
    this.#sockets.on('headers', (headers) => headers.push(...greeting));
  }

  /** One whose handshake is under way counts too. */
  get hasClients(): boolean {
    return this.#clients > 0;
  }

  async accept(path: string | undefined, upgrade: Upgrade): Promise<void> {
    const host = /^\/api\/(.+)$/.exec(path ?? '')?.[1];
    if (!isHostId(host)) return refuseUpgrade(upgrade, 404);
    if (this.#closed) return refuseUpgrade(upgrade, 503);

    const { request, socket, head } = upgrade;
    socket.on('error', () => socket.destroy());
    this.#clients++;
    socket.once('close', () => {
      this.#clients--;
      this.emit('left');
    });
    try {
      const serve = await this.#serviceOf(host);
      this.#sockets.handleUpgrade(request, socket, head, (client) => {
        client.on('error', () => client.terminate());
        serve(client);
      });
    } catch (error) {
      refuseUpgrade(upgrade, 500, messageOf(error));
    }
  }

  /** Drops every client, and answers later ones with 503. */
  close(): void {
    this.#closed = true;
    this.#sockets.close();
    for (const client of this.#sockets.clients) client.terminate();
  }
}
