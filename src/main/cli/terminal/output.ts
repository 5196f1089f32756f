import { styleText } from 'node:util';
import { inertJson } from './text.js';

export type Style = Parameters<typeof styleText>[0];

/** Colours text for one stream, if that is a terminal that wants colour. */
export const painterFor = (stream: NodeJS.WriteStream) => (style: Style, text: string) =>
  stream.isTTY && stream.hasColors() ? styleText(style, text) : text;

export type Paint = ReturnType<typeof painterFor>;

/** A result. */
export const print = (line: string): void => void process.stdout.write(`${line}\n`);

export const printJson = (value: unknown): void => print(inertJson(value));

/** Progress, a question or an error. */
export const tell = (line: string): void => void process.stderr.write(`${line}\n`);
