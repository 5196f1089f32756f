import type { WebSocket } from 'ws';
import { MAX_API_MESSAGE_BYTES } from '../../shared/limits.js';

/** A peer this far behind has stopped reading. If it comes back, it takes a new snapshot. */
const MAX_UNSENT_BYTES = 2 * MAX_API_MESSAGE_BYTES;

export function sendFrame(to: WebSocket, frame: Parameters<WebSocket['send']>[0]): void {
  if (to.bufferedAmount > MAX_UNSENT_BYTES) to.terminate();
  else to.send(frame);
}
