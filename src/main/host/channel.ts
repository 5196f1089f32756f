import type { Frame } from '../../shared/bridge.js';
import { MAX_API_MESSAGE_BYTES } from '../../shared/limits.js';

/** A peer this far behind has stopped reading. If it comes back, it takes a new snapshot. */
export const MAX_UNSENT_BYTES = 2 * MAX_API_MESSAGE_BYTES;

export interface ChannelEvents {
  frame: [Frame];
  close: [];
}

/** Carries the API's frames: a browser's WebSocket, or a `Link`. */
export interface Channel {
  readonly isOpen: boolean;
  on(event: 'frame', listener: (frame: Frame) => void): unknown;
  once(event: 'close', listener: () => void): unknown;
  send(frame: Frame): void;
  /** What has been sent still arrives. */
  close(): void;
}

const [OPEN, CLOSED] = [1, 3] as const;

/** As much of a WebSocket as oRPC uses. */
export const asWebSocket = (channel: Channel) => ({
  get readyState() {
    return channel.isOpen ? OPEN : CLOSED;
  },
  send: (frame: Frame | ArrayBuffer) =>
    channel.send(frame instanceof ArrayBuffer ? new Uint8Array(frame) : frame),
  addEventListener(type: 'message' | 'close', listener: (event: { data?: Frame }) => void) {
    if (type === 'message') channel.on('frame', (data) => listener({ data }));
    else channel.once(type, () => listener({}));
  },
});
