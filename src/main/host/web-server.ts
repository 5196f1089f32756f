import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import {
  createServer,
  type IncomingMessage,
  type Server,
  type ServerResponse,
  STATUS_CODES,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import pLimit from 'p-limit';
import sirv from 'sirv';
import { WebSocketServer } from 'ws';
import { isHostId } from '../../shared/bridge.js';
import { codeOf, messageOf } from '../../shared/errors.js';
import { MAX_API_MESSAGE_BYTES } from '../../shared/limits.js';
import type { ApiServer } from './api-server.js';
import { PAGE_HEADERS } from './page-headers.js';
import { WebChannel } from './web-channel.js';

const LOOPBACK = '127.0.0.1';

const TICKET_LIFETIME_MS = 120_000;

const REFUSAL = 'This address is not valid, or no longer is. Run `weft serve` for a new one.\n';

const newSecret = () => randomBytes(24).toString('base64url');

function isSecret(secret: string, offered: string): boolean {
  const [a, b] = [Buffer.from(secret), Buffer.from(offered)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/** Host stops a site whose name was rebound to loopback, and Origin any page but our own. */
function isFromOwnPage({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  return [LOOPBACK, 'localhost']
    .map((name) => new URL(`http://${name}:${socket.localPort}`))
    .some((own) => host === own.host && (origin === undefined || origin === own.origin));
}

function splitUrl({ url = '' }: IncomingMessage) {
  const [, secret = '', path = '', query = ''] = /^\/([^/?]*)([^?]*)(.*)$/.exec(url) ?? [];
  return { secret, path, query };
}

function refuseUpgrade(socket: Duplex, status: number, reason = '') {
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nconnection: close\r\n\r\n`;
  socket.end(head + reason, () => socket.destroy());
}

const portOf = (server: Server) => (server.address() as AddressInfo).port;

/** The page and the API for a browser, behind a token that exists only in memory. */
export class WebServer {
  readonly #token = newSecret();
  /** Each leads to the token once, until the time it maps to. */
  readonly #tickets = new Map<string, number>();
  readonly #servers: Server[] = [];
  readonly #oneAtATime = pLimit(1);
  readonly #sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_API_MESSAGE_BYTES });
  readonly #api: ApiServer;
  readonly #sendFile: ReturnType<typeof sirv>;

  constructor(api: ApiServer, pageFolder: string) {
    this.#api = api;
    // `dev` looks files up as they are asked for, so a rebuild doesn't break a running host.
    this.#sendFile = sirv(pageFolder, { dev: true });
  }

  /** Port 0 means any, so one that is open already will do. */
  async serve(port: number): Promise<{ url: string; launchUrl: string }> {
    const server = await this.#oneAtATime(
      () => this.#servers.find((open) => port === 0 || portOf(open) === port) ?? this.#listen(port),
    );
    const origin = `http://${LOOPBACK}:${portOf(server)}`;
    const ticket = newSecret();
    this.#tickets.set(ticket, Date.now() + TICKET_LIFETIME_MS);
    return { url: `${origin}/${this.#token}/`, launchUrl: `${origin}/${ticket}/` };
  }

  close(): void {
    for (const server of this.#servers.splice(0)) server.close().closeAllConnections();
  }

  async #listen(port: number): Promise<Server> {
    const server = createServer((request, response) => this.#respond(request, response));
    server.on('upgrade', (request, socket, head) => {
      socket.on('error', () => socket.destroy());
      this.#upgrade(request, socket, head).catch((error: unknown) =>
        refuseUpgrade(socket, 500, messageOf(error)),
      );
    });
    try {
      await once(server.listen(port, LOOPBACK), 'listening');
    } catch (error) {
      const why = codeOf(error) === 'EADDRINUSE' ? 'another program has it' : messageOf(error);
      throw new Error(`Port ${port} cannot be used: ${why}. Choose another with --port.`, {
        cause: error,
      });
    }
    this.#servers.push(server);
    return server;
  }

  async #upgrade(request: IncomingMessage, socket: Duplex, head: Buffer) {
    const { secret, path } = splitUrl(request);
    if (!this.#admits(request, secret)) return refuseUpgrade(socket, 403);
    const host = /^\/api\/(.+)$/.exec(path)?.[1];
    if (!isHostId(host)) return refuseUpgrade(socket, 404);
    const serve = await this.#api.admit(socket, host);
    if (!serve) return refuseUpgrade(socket, 503);
    this.#sockets.handleUpgrade(request, socket, head, (client) => serve(new WebChannel(client)));
  }

  #admits(request: IncomingMessage, secret: string): boolean {
    return isFromOwnPage(request) && isSecret(this.#token, secret);
  }

  #redeem(offered: string): boolean {
    const [ticket, expiry] = [...this.#tickets].find(([key]) => isSecret(key, offered)) ?? [];
    if (ticket === undefined || expiry === undefined) return false;
    this.#tickets.delete(ticket);
    return Date.now() < expiry;
  }

  #respond(request: IncomingMessage, response: ServerResponse) {
    for (const [name, value] of Object.entries(PAGE_HEADERS)) response.setHeader(name, value);
    const { secret, path, query } = splitUrl(request);
    const admitted = this.#admits(request, secret);
    if (admitted && path !== '') {
      request.url = path;
      // sirv throws on a malformed range, and the page never asks for part of a file.
      delete request.headers.range;
      this.#sendFile(request, response);
    } else if (admitted || (isFromOwnPage(request) && this.#redeem(secret))) {
      response.writeHead(302, { location: `/${this.#token}/${query}` }).end();
    } else {
      response.writeHead(403, { 'content-type': 'text/plain' }).end(REFUSAL);
    }
  }
}
