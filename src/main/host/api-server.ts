import { EventEmitter } from 'node:events';
import { type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { AnyRouter } from '@orpc/server';
import { RPCHandler } from '@orpc/server/ws';
import { type WebSocket, WebSocketServer } from 'ws';
import { HOST_IDS, type HostId } from '../../shared/bridge.js';
import { messageOf } from '../../shared/errors.js';
import { MAX_API_MESSAGE_BYTES } from '../../shared/limits.js';

/** A client this far behind has stopped reading. If it comes back, it takes a new snapshot. */
const MAX_UNSENT_BYTES = 2 * MAX_API_MESSAGE_BYTES;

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

function serveClient(client: WebSocket, router: AnyRouter) {
  client.on('error', () => client.terminate());
  void new RPCHandler(router).upgrade({
    addEventListener: client.addEventListener.bind(client),
    send(frame: Parameters<WebSocket['send']>[0]) {
      if (client.bufferedAmount > MAX_UNSENT_BYTES) client.terminate();
      else client.send(frame);
    },
  });
}

/** Serves the API to the WebSockets that the socket and the web port let in. */
export class ApiServer extends EventEmitter<{ left: [] }> {
  readonly #sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_API_MESSAGE_BYTES });
  readonly #routerOf: (host: HostId) => Promise<AnyRouter>;
  #clients = 0;
  #closed = false;

  /** `greeting` is header lines for every handshake. */
  constructor(routerOf: (host: HostId) => Promise<AnyRouter>, greeting: string[] = []) {
    super();
    this.#routerOf = routerOf;
    this.#sockets.on('headers', (headers) => headers.push(...greeting));
  }

  /** One whose handshake is under way counts too. */
  get hasClients(): boolean {
    return this.#clients > 0;
  }

  async accept(path: string | undefined, upgrade: Upgrade): Promise<void> {
    const host = HOST_IDS.find((id) => path === `/api/${id}`);
    if (!host) return refuseUpgrade(upgrade, 404);
    if (this.#closed) return refuseUpgrade(upgrade, 503);

    const { request, socket, head } = upgrade;
    socket.on('error', () => socket.destroy());
    this.#clients++;
    socket.once('close', () => {
      this.#clients--;
      this.emit('left');
    });
    try {
      const router = await this.#routerOf(host);
      this.#sockets.handleUpgrade(request, socket, head, (client) => serveClient(client, router));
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
