import { MAX_PROMPT_LENGTH, promptFault } from '../../shared/limits.js';
import { UsageError } from './exit.js';

/** UTF-8 takes at most three bytes for what JavaScript counts as one character. */
const MAX_PROMPT_BYTES = 3 * MAX_PROMPT_LENGTH;

async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size <= MAX_PROMPT_BYTES) continue;
    const limit = MAX_PROMPT_LENGTH.toLocaleString('en-US');
    throw new UsageError(`The prompt is over ${limit} characters. Name a file in it instead.`);
  }
  const bytes = Buffer.concat(chunks);
  // Windows PowerShell saves text as UTF-16.
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).trimEnd();
  } catch {
    throw new UsageError('The prompt on stdin is not UTF-8 text. Convert it, then try again.');
  }
}

/** The words of a command line as one prompt, or stdin for a lone dash. */
export async function readPrompt(words: string[]): Promise<string> {
  const typed = words.join(' ');
  const prompt = typed === '-' ? await readInput() : typed;
  const fault = promptFault(prompt);
  if (fault) throw new UsageError(fault);
  return prompt;
}
