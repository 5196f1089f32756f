import type { ItemState, Turn } from '../../../shared/timeline.js';
import { speechOf, stepOf } from '../agents/reports.js';
import { painterFor } from './output.js';
import { oneLine, plain } from './text.js';

/** Writes turns as they unfold: messages as they stream, and a line for every other step. */
export class StepWriter {
  readonly #stream: NodeJS.WriteStream;
  readonly #seen = new WeakSet<object>();
  /** By item: how much of a message is out, or the last line written for a step. */
  readonly #written = new Map<string, number | string>();
  #openMessage: string | undefined;

  constructor(stream: NodeJS.WriteStream) {
    this.#stream = stream;
  }

  catchUp(turns: Turn[]): void {
    for (const turn of turns.filter(this.#isNew)) {
      for (const item of turn.items.filter(this.#isNew)) {
        const key = `${turn.id}/${item.id}`;
        const speech = speechOf(item);
        if (speech === undefined) this.#writeStep(key, stepOf(item));
        else this.#writeMessage(key, speech, item.state);
      }
    }
  }

  endLine(): void {
    if (this.#openMessage !== undefined) this.#stream.write('\n');
    this.#openMessage = undefined;
  }

  /** The reducer keeps the identity of whatever has not changed. */
  readonly #isNew = (part: object) => !this.#seen.has(part) && Boolean(this.#seen.add(part));

  #writeMessage(key: string, text: string, state: ItemState) {
    const fresh = text.slice(Number(this.#written.get(key) ?? 0));
    this.#written.set(key, text.length);
    const mark = state === 'cut-off' ? ' [cut off]' : '';
    if (fresh || mark) {
      if (this.#openMessage !== key) this.endLine();
      this.#openMessage = key;
      this.#stream.write(plain(fresh) + mark);
    }
    if (state !== 'running' && this.#openMessage === key) this.endLine();
  }

  #writeStep(key: string, step: string | undefined) {
    if (step === undefined || this.#written.get(key) === step) return;
    this.#written.set(key, step);
    this.endLine();
    this.#stream.write(`${painterFor(this.#stream)('dim', oneLine(step))}\n`);
  }
}
