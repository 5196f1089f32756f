import { EventEmitter, once } from 'node:events';
import type { Output } from '../../shared/run.js';

/** Small, so that a client draws between pieces and a key's echo never waits behind much. */
const PIECE_LENGTH = 65_536;

const isLowSurrogate = (code: number) => code >= 0xdc00 && code <= 0xdfff;

/** The end of a process's output, which any number of readers follow at their own pace. */
export class Scrollback {
  readonly #limit: number;
  readonly #changes = new EventEmitter().setMaxListeners(0);
  #text = '';
  /** How much has been dropped before `#text`. */
  #start = 0;
  #furthestRead = 0;
  #hasEnded = false;

  /** Keeps between half of `limit` characters and all of them. */
  constructor(limit: number) {
    this.#limit = limit;
  }

  append(text: string): void {
    this.#text += text;
    if (this.#text.length > this.#limit) this.#dropOlderHalf();
    this.#changes.emit('change');
  }

  end(): void {
    this.#hasEnded = true;
    this.#changes.emit('change');
  }

  /** Waits until there is something after `from`, or nothing more will come. */
  async read(from: number, signal?: AbortSignal): Promise<Output> {
    while (from === this.#end && !this.#hasEnded) await once(this.#changes, 'change', { signal });
    const hasGap = from < this.#start || from > this.#end;
    const start = hasGap ? this.#start : from;
    const isReplay = start < this.#furthestRead;
    let next = Math.min(start + PIECE_LENGTH, isReplay ? this.#furthestRead : this.#end);
    if (isLowSurrogate(this.#text.charCodeAt(next - this.#start))) next++;
    this.#furthestRead = Math.max(this.#furthestRead, next);
    const text = this.#text.slice(start - this.#start, next - this.#start);
    return { text, next, hasGap, isReplay, isLast: this.#hasEnded && next === this.#end };
  }

  get #end() {
    return this.#start + this.#text.length;
  }

  #dropOlderHalf() {
    const earliest = this.#text.length - this.#limit / 2;
    // A line's start is never in the middle of a colour code.
    const line = this.#text.slice(earliest, earliest + this.#limit / 8).indexOf('\n');
    const cut = earliest + line + 1;
    this.#text = this.#text.slice(cut);
    this.#start += cut;
  }
}
