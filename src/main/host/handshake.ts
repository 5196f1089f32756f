import type { connect } from 'node:net';
import type { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import { WebSocket } from 'ws';
import type { HostId } from '../../shared/bridge.js';
import { type Greeting, greetingIn } from './greeting.js';
import { readManifest } from './locations.js';

const SHUTTING_DOWN = 503;

/** Long enough for a host to open the demo on a busy machine. */
const HANDSHAKE_TIMEOUT_MS = 30_000;

/** A channel for the API's raw frames. */
export type Link = WebSocket & { greeting: Greeting };

/** The words for what can go wrong, which depend on where the host is. */
export interface Complaints {
  silence: string;
  mismatch(theirs: Greeting, ours: string): string;
}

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
