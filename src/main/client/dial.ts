import { connect } from 'node:net';
import { createORPCClient } from '@orpc/client';
import { type LinkWebsocketClientOptions, RPCLink } from '@orpc/client/websocket';
import type { HostId } from '../../shared/bridge.js';
import type { Api } from '../../shared/contract.js';
import { codeOf } from '../../shared/errors.js';
import { asWebSocket, type Channel } from '../host/channel.js';
import { type Complaints, handshake, type HostLink } from '../host/handshake.js';
import { withSocketAddress } from '../host/socket-address.js';

/** No socket, a stale one, or a host that went away during the handshake. */
const NO_HOST = new Set<unknown>(['ENOENT', 'ECONNREFUSED', 'ENOTSOCK', 'ECONNRESET', 'EPIPE']);

const OF_THIS_MACHINE: Complaints = {
  silence: 'The running Weft does not answer. Quit it, then try again.',
  mismatch: (theirs, ours) =>
    `Weft ${theirs.version} is running as process ${theirs.pid}, and this is ${ours}. Quit it, then try again.`,
};

/** Connects to the data folder's host, if one is running. */
export async function dial(home: string, host: HostId): Promise<HostLink | undefined> {
  try {
    return await withSocketAddress(home, (address) =>
      handshake(connect(address), host, OF_THIS_MACHINE),
    );
  } catch (error) {
    if (NO_HOST.has(codeOf(error))) return undefined;
    throw error;
  }
}

export const apiOver = (channel: Channel): Api =>
  createORPCClient(
    new RPCLink({ websocket: asWebSocket(channel) as LinkWebsocketClientOptions['websocket'] }),
  );
