import { readFile, stat } from 'node:fs/promises';

const MAX_IMAGE_MIB = 20;

/** By first bytes. SVG is left out, since it is a document and can hold script. */
const FORMATS = [
  { type: 'image/png', extension: 'png', signature: /^\x89PNG/ },
  { type: 'image/jpeg', extension: 'jpg', signature: /^\xff\xd8\xff/ },
  { type: 'image/gif', extension: 'gif', signature: /^GIF8[79]a/ },
  { type: 'image/webp', extension: 'webp', signature: /^RIFF[^]{4}WEBP/ },
];

export const imageFormatOf = (bytes: Buffer) =>
  FORMATS.find(({ signature }) => signature.test(bytes.toString('latin1', 0, 12)));

/** The file may have changed since an item named it, so nothing but a picture is handed out. */
export async function readImage(path: string): Promise<Blob> {
  const file = await stat(path).catch((cause: unknown) => {
    throw new Error('The file is no longer there.', { cause });
  });
  if (file.size > MAX_IMAGE_MIB * 2 ** 20) {
    throw new Error(`The file is over ${MAX_IMAGE_MIB} MiB, which is too large to show.`);
  }
  const bytes = file.isFile() ? await readFile(path) : Buffer.of();
  const format = imageFormatOf(bytes);
  if (!format) throw new Error('The file is not a PNG, JPEG, GIF or WebP image.');
  return new Blob([bytes], { type: format.type });
}
