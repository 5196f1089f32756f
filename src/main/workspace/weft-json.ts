import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import stripJsonComments from 'strip-json-comments';
import { z } from 'zod';
import { codeOf, messageOf } from '../../shared/errors.js';
import { type Commands, commandsSchema } from '../../shared/project.js';

const MAX_BYTES = 64 * 1024;

const fileSchema = z.strictObject(
  {
    ...commandsSchema.shape,
    copy: z
      .preprocess(
        (value) => (typeof value === 'string' ? [value] : (value ?? [])),
        commandsSchema.shape.copy,
      )
      .default([]),
    $schema: z.string().optional(),
  },
  {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `“${issue.keys[0]}” is not a key that Weft knows. Use setup, check, run, teardown or copy.`
        : 'It has to hold one object, such as {"setup": "npm ci"}.',
  },
);

function parse(bytes: Buffer): unknown {
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Error('It is not UTF-8. Save it as UTF-8.');
  const text = stripJsonComments(new TextDecoder().decode(bytes), { trailingCommas: true });
  try {
    return JSON.parse(text.trim() === '' ? '{}' : text);
  } catch (cause) {
    const advice = 'Use straight double quotes, commas between entries, and \\\\ for a backslash.';
    throw new Error(`It is not JSON (${messageOf(cause)}). ${advice}`, { cause });
  }
}

async function readCommands(path: string): Promise<Commands> {
  const stats = await stat(path);
  if (!stats.isFile() || stats.size > MAX_BYTES)
    throw new Error('It has to be a file under 64 KB.');
  const result = fileSchema.safeParse(parse(await readFile(path)));
  if (!result.success) throw new Error(result.error.issues[0]?.message);
  return commandsSchema.parse(result.data);
}

/** The commands in a folder's `weft.json`, if it has one. */
export async function readWeftJson(folder: string): Promise<Commands | undefined> {
  const path = join(folder, 'weft.json');
  try {
    return await readCommands(path);
  } catch (cause) {
    if (codeOf(cause) === 'ENOENT') return undefined;
    throw new Error(`${path} cannot be used. ${messageOf(cause)}`, { cause });
  }
}
