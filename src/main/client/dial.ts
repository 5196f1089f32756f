import { connect } from 'node:net';
import type { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { WebSocket } from 'ws';
import type { HostId } from '../../shared/bridge.js';
import type { Api } from '../../shared/contract.js';
import { codeOf } from '../../shared/errors.js';
import { type Greeting, greetingIn } from '../host/greeting.js';
import { readManifest } from '../host/locations.js';
import { withSocketAddress } from '../host/socket-address.js';

/** No socket, a stale one, or a host that went away during the handshake. */
const NO_HOST = new Set<unknown>(['ENOENT', 'ECONNREFUSED', 'ENOTSOCK', 'ECONNRESET', 'EPIPE']);

const SHUTTING_DOWN = 503;

/** Long enough for a host to open the demo on a busy machine. */
const HANDSHAKE_TIMEOUT_MS = 30_000;

/** A channel for the API's raw frames. */
export type Link = WebSocket & { greeting: Greeting };

/** The words for what can go wrong, which depend on where the host is. */
interface Complaints {
  silence: string;
  mismatch(theirs: Greeting, ours: string): string;
}

const OF_THIS_MACHINE: Complaints = {
  silence: 'The running Weft does not answer. Quit it, then try again.',
  mismatch: (theirs, ours) =>
    `Weft ${theirs.version} is running as process ${theirs.pid}, and this is ${ours}. Quit it, then try again.`,
};

/** Opens the API on a stream that leads to a host. Gives nothing if that host is shutting down. */
export const handshake = (stream: Duplex, host: HostId, complaints: Complaints) =>
  new Promise<Link | undefined>((resolve, reject) => {
    const socket = new WebSocket(`ws://weft/api/${host}`, {
      // Any duplex stream will do, whatever the types say.
      createConnection: (() => stream) as unknown as typeof connect,
      perMessageDeflate: false,
    });
    function giveUp(message: string) {
      reject(new Error(message));
      socket.terminate();
    }
    const timer = setTimeout(giveUp, HANDSHAKE_TIMEOUT_MS, complaints.silence);
    socket.on('close', () => clearTimeout(timer));
    socket.on('error', reject);
    socket.on('upgrade', ({ headers }) => {
      const greeting = greetingIn(headers);
      const { version } = readManifest();
      socket.once('open', () => {
        clearTimeout(timer);
        if (greeting.version === version) resolve(Object.assign(socket, { greeting }));
        else giveUp(complaints.mismatch(greeting, version));
      });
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
export async function dial(home: string, host: HostId): Promise<Link | undefined> {
  try {
    return await withSocketAddress(home, (address) =>
      handshake(connect(address), host, OF_THIS_MACHINE),
    );
  } catch (error) {
    if (NO_HOST.has(codeOf(error))) return undefined;
    throw error;
  }
}

export const apiOver = (socket: WebSocket): Api =>
  createORPCClient(new RPCLink({ websocket: socket }));
