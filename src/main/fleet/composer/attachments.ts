import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { IMAGE_TOO_LARGE, MAX_IMAGE_BYTES } from '../../../shared/image-limit.js';
import { replaceFile } from '../../store/state-file.js';
import { imageFormatOf } from '../images.js';

const attachmentsFolder = (home: string): string => join(home, 'attachments');

/** Returns the image's name, which follows from its content alone. */
export async function addAttachment(home: string, bytes: Buffer): Promise<string> {
  if (bytes.length > MAX_IMAGE_BYTES) throw new Error(IMAGE_TOO_LARGE);
  const format = imageFormatOf(bytes);
  if (!format) {
    throw new Error(
      'Only PNG, JPEG, GIF and WebP images can be attached. Name a file of the project with @.',
    );
  }
  const name = `${createHash('sha256').update(bytes).digest('hex')}.${format.extension}`;
  await mkdir(attachmentsFolder(home), { recursive: true, mode: 0o700 });
  await replaceFile(join(attachmentsFolder(home), name), bytes);
  return name;
}

/** Throws for one that is gone, since Codex would carry on without it. */
export function attachmentPath(home: string, name: string): string {
  const path = join(attachmentsFolder(home), name);
  if (existsSync(path)) return path;
  throw new Error(
    `An attached image is no longer in ${attachmentsFolder(home)}. Remove it and attach it again.`,
  );
}

export const readAttachment = (home: string, name: string): Promise<Buffer> =>
  readFile(attachmentPath(home, name));
