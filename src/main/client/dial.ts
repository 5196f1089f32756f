import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { WebSocket } from 'ws';
import type { HostId } from '../../shared/bridge.js';
import type { Api } from '../../shared/contract.js';
import { codeOf } from '../../shared/errors.js';
import { withSocketAddress } from '../host/socket-address.js';

/** No socket, a stale one, or a host that went away during the handshake. */
const NO_HOST = new Set<unknown>(['ENOENT', 'ECONNREFUSED', 'ENOTSOCK', 'ECONNRESET', 'EPIPE']);

const SHUTTING_DOWN = 503;

/** Long enough for a host to open the demo on a busy machine. */
const HANDSHAKE_TIMEOUT_MS = 30_000;

const handshake = (address: string, host: HostId) =>
  new Promise<WebSocket | undefined>((resolve, reject) => {
    const socket = new WebSocket(`ws://weft/api/${host}`, {
      createConnection: () => connect(address),
      perMessageDeflate: false,
    });
    const timer = setTimeout(() => {
      reject(new Error('The running Weft does not answer. Quit it, then try again.'));
      socket.terminate();
    }, HANDSHAKE_TIMEOUT_MS);
    socket.on('close', () => clearTimeout(timer));
    socket.on('error', reject);
    socket.on('open', () => {
      clearTimeout(timer);
      resolve(socket);
    });
    socket.on('unexpected-response', (_request, response) => {
      void text(response)
        .then((reason) => {
          if (response.statusCode === SHUTTING_DOWN) resolve(undefined);
          else reject(new Error(reason || `The running Weft has no host named "${host}".`));
        }, reject)
        .finally(() => socket.terminate());
    });
  });

/** Connects to the data folder's host, if one is running. */
export async function dial(home: string, host: HostId): Promise<WebSocket | undefined> {
  try {
    return await withSocketAddress(home, (address) => handshake(address, host));
  } catch (error) {
    if (NO_HOST.has(codeOf(error))) return undefined;
    throw error;
  }
}

export const apiOver = (socket: WebSocket): Api =>
  createORPCClient(new RPCLink({ websocket: socket }));
