import { setTimeout as sleep } from 'node:timers/promises';
import {
  addFile,
  run,
  runOutsideSandbox,
  say,
  type Script,
  think,
} from '../../src/main/demo/script.js';

/** How often each kind of prompt comes up. A prompt is its name and its kind, as in `p7 patch`. */
export const TASKS = { talk: 3, patch: 6, command: 3, ask: 3, linger: 4, serve: 1, break: 1 };

/** The project's check fails while a file with this in its name is there. */
export const BROKEN = 'broken';

/** Runs until it is ended. */
export const SERVER = 'sleep 86400';

const WORD_MS = 40;

export const contentOf = (path: string) => `This is ${path}.\n`;

export const fileOf = (prompt: string) => {
  const [name, task] = prompt.split(' ');
  return `work/${name}${task === 'break' ? `-${BROKEN}` : ''}.txt`;
};

/** Plays the model. Every turn ends by itself, unless it waits for an approval. */
export class Model {
  readonly #streams = new Set<AbortController>();
  readonly #onWritten: (prompt: string) => void;

  constructor(onWritten: (prompt: string) => void) {
    this.#onWritten = onWritten;
  }

  /** Hangs up on every reply that is under way. Whether there was one. */
  cutStreams() {
    for (const stream of this.#streams) stream.abort();
    return this.#streams.size > 0;
  }

  readonly script: Script = (turn) => this.#play(turn.prompt);

  async *#play(prompt: string): ReturnType<Script> {
    const task = prompt.split(' ')[1]!;
    const path = fileOf(prompt);
    const write = `mkdir -p work && echo '${contentOf(path).trim()}' > ${path} && echo written`;
    yield think(this.#words(2));
    if (task === 'serve') yield run(SERVER, { yield_time_ms: 250 });
    if (task === 'command' || task === 'ask') {
      const output = yield task === 'ask' ? runOutsideSandbox(write, 'To write.') : run(write);
      if (output.includes('"output":"written')) this.#onWritten(prompt);
    } else if (task === 'patch' || task === 'break' || task === 'linger') {
      const output = yield addFile(path, contentOf(path));
      if (output.startsWith('Script completed')) this.#onWritten(prompt);
    }
    yield say(this.#words(task === 'linger' ? 40 : 4));
  }

  async *#words(count: number) {
    const cut = new AbortController();
    this.#streams.add(cut);
    try {
      for (let at = 0; at < count; at++) {
        yield `word${at} `;
        await sleep(WORD_MS, undefined, { signal: cut.signal });
      }
    } finally {
      this.#streams.delete(cut);
    }
  }
}
