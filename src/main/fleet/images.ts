import { readFile, stat } from 'node:fs/promises';

const MAX_IMAGE_MIB = 20;

/** By first bytes. SVG is left out, since it is a document and can hold script. */
const SIGNATURES = {
  'image/png': /^\x89PNG/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8/,
  'image/webp': /^RIFF[^]{4}WEBP/,
};

/** The file may have changed since an item named it, so nothing but a picture is handed out. */
export async function readImage(path: string): Promise<Blob> {
  const file = await stat(path).catch((cause: unknown) => {
    throw new Error('The file is no longer there.', { cause });
  });
  if (file.size > MAX_IMAGE_MIB * 2 ** 20) {
    throw new Error(`The file is over ${MAX_IMAGE_MIB} MiB, which is too large to show.`);
  }
  const bytes = file.isFile() ? await readFile(path) : Buffer.of();
  const start = bytes.toString('latin1', 0, 12);
  const [type] = Object.entries(SIGNATURES).find(([, signature]) => signature.test(start)) ?? [];
  if (!type) throw new Error('The file is not a PNG, JPEG, GIF or WebP image.');
  return new Blob([bytes], { type });
}
