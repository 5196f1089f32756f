import { setTimeout as sleep } from 'node:timers/promises';
import { addFile, patch, run, say, type Step, think } from './script.js';
import { TEST_COMMAND } from './storefront/create.js';

export type Steps<Result = void> = AsyncGenerator<Step, Result, string>;

export interface DemoTask {
  title: string;
  prompt: string;
  play(actor: Actor): Steps;
}

const WORD_MS = 60;
const BEFORE_READ_MS = 600;
const BEFORE_EDIT_MS = 1800;

const prefixLines = (prefix: string, lines: string) => lines.replace(/^/gm, prefix);

/** Takes a script's steps at the pace of a real model. */
export class Actor {
  readonly #signal: AbortSignal;
  readonly #speed: number;

  constructor(signal: AbortSignal, speed: number) {
    this.#signal = signal;
    this.#speed = speed;
  }

  say(text: string): Step {
    return say(this.#wordByWord(text));
  }

  think(text: string): Step {
    return think(this.#wordByWord(text));
  }

  async *read(...paths: string[]): Steps {
    for (const path of paths) yield await this.#after(BEFORE_READ_MS, run(`cat ${path}`));
  }

  async *search(word: string): Steps {
    yield await this.#after(BEFORE_READ_MS, run(`git grep -n ${word}`));
  }

  async *add(path: string, content: string): Steps {
    yield await this.#after(BEFORE_EDIT_MS, addFile(path, content));
  }

  async *replace(path: string, before: string, after: string): Steps {
    const hunk = `@@\n${prefixLines('-', before)}\n${prefixLines('+', after)}`;
    yield await this.#after(BEFORE_EDIT_MS, patch(`*** Update File: ${path}\n${hunk}`));
  }

  /** Runs the sample's tests, and returns a sentence on how they really went. */
  async *test(): Steps<string> {
    const output = yield await this.#after(BEFORE_READ_MS, run(TEST_COMMAND));
    const [, passed, failed] = /(\d+) passed, (\d+) failed/.exec(output) ?? [];
    if (failed === undefined) return 'The tests could not be run here: they need Node on the PATH.';
    return failed === '0' ? `All ${passed} tests pass.` : `Failing tests: ${failed}.`;
  }

  async *#wordByWord(text: string) {
    for (const word of text.split(/(?<=\s)(?=\S)/)) yield await this.#after(WORD_MS, word);
  }

  #after<T>(ms: number, value: T): Promise<T> {
    return sleep(ms / this.#speed, value, { signal: this.#signal });
  }
}
