import { EventEmitter } from 'node:events';
import type { Duplex } from 'node:stream';
import type { Frame } from '../../shared/bridge.js';
import { type Channel, type ChannelEvents, MAX_UNSENT_BYTES } from './channel.js';

/** One byte for the kind, and four for the length of what follows. */
const HEADER_BYTES = 5;
const KIND = { text: 0, binary: 1, ping: 2, pong: 3 };
const NOTHING = new Uint8Array();

/**
 * A channel over a socket or a command's stdio. A WebSocket would do, but loading one and its HTTP
 * handshake take a quarter of the time of a short command.
 */
export class Link extends EventEmitter<ChannelEvents & { pong: [] }> implements Channel {
  readonly stream: Duplex;
  /** The fault that closed it, if one did. */
  failure: unknown;
  readonly #maxFrameBytes: number;
  #unread: Buffer[] = [];
  #missingBytes = HEADER_BYTES;

  constructor(stream: Duplex, maxFrameBytes: number) {
    super();
    this.stream = stream;
    this.#maxFrameBytes = maxFrameBytes;
    stream
      .on('data', (chunk: Buffer) => this.#receive(chunk))
      .on('end', () => this.terminate())
      .on('error', (error) => (this.failure ??= error))
      .once('close', () => this.emit('close'));
  }

  get isOpen(): boolean {
    return this.stream.writable;
  }

  send(frame: Frame): void {
    if (typeof frame === 'string') this.#write(KIND.text, Buffer.from(frame));
    else this.#write(KIND.binary, frame);
  }

  ping(): void {
    this.#write(KIND.ping, NOTHING);
  }

  close(): void {
    this.stream.end();
  }

  terminate(): void {
    this.stream.destroy();
  }

  #write(kind: number, body: Uint8Array) {
    if (this.stream.writableLength > MAX_UNSENT_BYTES) this.terminate();
    if (!this.isOpen) return;
    const header = Buffer.alloc(HEADER_BYTES, kind);
    header.writeUInt32BE(body.length, 1);
    this.stream.write(Buffer.concat([header, body]));
  }

  /** Joins the pieces of a frame only once it has them all. */
  #receive(chunk: Buffer) {
    this.#unread.push(chunk);
    this.#missingBytes -= chunk.length;
    if (this.#missingBytes > 0) return;
    let bytes = Buffer.concat(this.#unread);
    while (!this.stream.destroyed) {
      const length = bytes.length < HEADER_BYTES ? 0 : bytes.readUInt32BE(1);
      if (length > this.#maxFrameBytes) return this.terminate();
      const end = HEADER_BYTES + length;
      this.#missingBytes = end - bytes.length;
      if (this.#missingBytes > 0) break;
      this.#take(bytes.readUInt8(), bytes.subarray(HEADER_BYTES, end));
      bytes = bytes.subarray(end);
    }
    // A copy, since even an empty slice would hold on to the last frame.
    this.#unread = [Buffer.from(bytes)];
  }

  #take(kind: number, body: Buffer) {
    if (kind === KIND.text) this.emit('frame', body.toString());
    else if (kind === KIND.binary) this.emit('frame', new Uint8Array(body));
    else if (kind === KIND.ping) this.#write(KIND.pong, NOTHING);
    else if (kind === KIND.pong) this.emit('pong');
    else this.terminate();
  }
}
