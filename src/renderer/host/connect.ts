import { createORPCClient, ORPCError } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import type { HostId } from '../../shared/bridge.js';
import type { Api } from '../../shared/contract.js';
import { openSocket } from './socket.js';

const LINK_DOWN = 'Weft’s host cannot be reached. Try again once it is back.';

/** An API that opens a new socket for the first call after one has closed. */
export function connect(host: HostId): Api {
  let link: RPCLink<object> | undefined;

  function openLink() {
    const websocket = openSocket(host);
    websocket.addEventListener('close', () => (link = undefined));
    return new RPCLink({ websocket });
  }

  return createORPCClient<Api>({
    async call(path, input, options) {
      try {
        link ??= openLink();
        return await link.call(path, input, options);
      } catch (cause) {
        throw cause instanceof ORPCError ? cause : new Error(LINK_DOWN, { cause });
      }
    },
  });
}
