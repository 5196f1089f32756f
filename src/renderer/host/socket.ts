import type { LinkWebsocketClientOptions } from '@orpc/client/websocket';
import type { Bridge, Frame, HostId } from '../../shared/bridge.js';

declare global {
  interface Window {
    weft?: Bridge;
  }
}

type Socket = LinkWebsocketClientOptions['websocket'];

/** The desktop's channel, in the shape of the WebSocket whose frames it carries. */
class BridgeSocket extends EventTarget {
  readyState: WebSocket['readyState'] = WebSocket.OPEN;
  readonly send: (frame: Frame) => void;

  constructor(bridge: Bridge, host: HostId) {
    super();
    this.send = bridge.connect(
      host,
      (data) => this.dispatchEvent(new MessageEvent('message', { data })),
      () => {
        this.readyState = WebSocket.CLOSED;
        this.dispatchEvent(new Event('close'));
      },
    );
  }
}

export function openSocket(host: HostId): Socket {
  if (window.weft) return new BridgeSocket(window.weft, host) as Socket;
  const socket = new WebSocket(new URL(`api/${host}`, location.href.replace(/^http/, 'ws')));
  socket.binaryType = 'arraybuffer';
  return socket;
}
