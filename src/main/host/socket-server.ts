import { createServer, type Server } from 'node:net';
import { isHostId } from '../../shared/bridge.js';
import { messageOf } from '../../shared/errors.js';
import { MAX_API_MESSAGE_BYTES } from '../../shared/limits.js';
import type { ApiServer } from './api-server.js';
import { type Greeting, greetingFrame } from './handshake.js';
import { Link } from './link.js';

/** The way in for commands, the desktop and `weft connect`. It does not listen yet. */
export function createSocketServer(api: ApiServer, greeting: Greeting): Server {
  async function greet(link: Link, host: unknown) {
    const refuse = (why: Partial<Greeting>) => {
      link.send(greetingFrame({ ...greeting, ...why }));
      link.close();
    };
    try {
      if (!isHostId(host)) throw new Error('The running Weft has no host of that name.');
      const serve = await api.admit(link.stream, host);
      if (!serve) return refuse({ isClosing: true });
      link.send(greetingFrame(greeting));
      serve(link);
    } catch (error) {
      refuse({ refusal: messageOf(error) });
    }
  }

  return createServer((socket) => {
    // One that never says a word must not keep a host that has closed from exiting.
    const link = new Link(socket.unref(), MAX_API_MESSAGE_BYTES);
    link.once('frame', (host) => void greet(link, host));
  });
}
