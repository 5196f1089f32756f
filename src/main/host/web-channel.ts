import { EventEmitter } from 'node:events';
import type { WebSocket } from 'ws';
import type { Frame } from '../../shared/bridge.js';
import { type Channel, type ChannelEvents, MAX_UNSENT_BYTES } from './channel.js';

export class WebChannel extends EventEmitter<ChannelEvents> implements Channel {
  readonly #socket: WebSocket;

  constructor(socket: WebSocket) {
    super();
    this.#socket = socket
      .on('message', (data: Buffer, isBinary) => this.emit('frame', isBinary ? data : String(data)))
      .on('error', () => socket.terminate())
      .once('close', () => this.emit('close'));
  }

  get isOpen(): boolean {
    return this.#socket.readyState === this.#socket.OPEN;
  }

  send(frame: Frame): void {
    if (this.#socket.bufferedAmount > MAX_UNSENT_BYTES) this.#socket.terminate();
    else this.#socket.send(frame);
  }

  close(): void {
    this.#socket.close();
  }
}
