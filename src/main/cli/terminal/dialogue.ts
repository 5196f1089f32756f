import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { tell } from './output.js';

/** How long keys are read and dropped before a question, so that none typed earlier answers it. */
const DISCARD_MS = 50;

export const canAsk = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

/** The question went unanswered: it was withdrawn, or the user pressed Ctrl+C or Ctrl+D. */
export class Unanswered extends Error {
  constructor() {
    super('No answer was given.');
  }
}

interface Question<T> {
  prompt: string;
  /** Gives nothing for a line that will not do, and the question is put again. */
  parse: (line: string) => T | undefined;
  secret?: boolean;
  signal?: AbortSignal;
}

export async function ask<T>({ prompt, parse, secret, signal }: Question<T>): Promise<T> {
  process.stdin.setRawMode(true).resume();
  await sleep(DISCARD_MS);
  const output = secret ? new Writable({ write: (_chunk, _type, next) => next() }) : process.stderr;
  const lines = createInterface({ input: process.stdin, output, terminal: true, historySize: 0 });
  const ended = new AbortController();
  lines.once('close', () => ended.abort());
  lines.once('SIGINT', () => {
    lines.close();
    // In raw mode the terminal sends no signal of its own.
    process.emit('SIGINT');
  });
  const options = { signal: AbortSignal.any([ended.signal, ...(signal ? [signal] : [])]) };
  try {
    for (;;) {
      if (secret) process.stderr.write(prompt);
      const value = parse(await lines.question(prompt, options));
      if (secret) tell('');
      if (value !== undefined) return value;
    }
  } catch (error) {
    throw options.signal.aborted ? new Unanswered() : error;
  } finally {
    lines.close();
  }
}

export const confirm = (question: string): Promise<boolean> =>
  ask({ prompt: `${question} [y/N] `, parse: (line) => /^y(es)?$/i.test(line.trim()) });
