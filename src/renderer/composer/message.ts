import { IMAGE_TOO_LARGE, MAX_IMAGE_BYTES } from '../../shared/image-limit.js';
import { IMAGES_SUFFIX } from '../../shared/fleet.js';
import { MAX_IMAGES, promptFault } from '../../shared/limits.js';
import type { Host } from '../host/hosts.js';
import { fleetOf, useDraft } from '../host/use-host.js';

/** What a prompt box holds. Each box is known by the key of its draft. */
export interface Message {
  text: string;
  images: string[];
}

/** By box, the images that are still on their way to the host. */
const uploads = new Map<string, Promise<unknown>>();

const sending = new Set<string>();

const namesIn = (draft: string) => [...new Set(draft.split('\n').filter(Boolean))];

const draftOf = (host: Host, key: string) =>
  host.drafts.typed.getState()[key] ?? fleetOf(host).drafts[key] ?? '';

const imagesOf = (host: Host, box: string) => namesIn(draftOf(host, box + IMAGES_SUFFIX));

const setImages = (host: Host, box: string, names: string[]) =>
  host.drafts.type(box + IMAGES_SUFFIX, names.join('\n'));

export const useImages = (box: string): string[] => namesIn(useDraft(box + IMAGES_SUFFIX)[0]);

const base64Of = (file: File) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve((reader.result as string).split(',')[1] ?? ''));
    reader.addEventListener('error', () => reject(new Error('It is not a file that can be read.')));
    reader.readAsDataURL(file);
  });

async function attach(host: Host, box: string, file: File) {
  if (imagesOf(host, box).length >= MAX_IMAGES) {
    throw new Error(`A prompt takes at most ${MAX_IMAGES} images.`);
  }
  if (file.size > MAX_IMAGE_BYTES) throw new Error(IMAGE_TOO_LARGE);
  const { name } = await host.api.composer.attach({ base64: await base64Of(file) });
  setImages(host, box, [...imagesOf(host, box), name]);
}

/** Attaches every file that it can, in order, and then rejects if any was refused. */
export async function attachAll(host: Host, box: string, files: File[]): Promise<void> {
  const faults: string[] = [];
  for (const file of files) {
    const upload = Promise.resolve(uploads.get(box))
      .then(() => attach(host, box, file))
      .catch((error: Error) => faults.push(`${file.name}: ${error.message}`));
    uploads.set(box, upload);
  }
  await uploads.get(box);
  if (faults.length > 0) throw new Error(faults.join('\n'));
}

export function detach(host: Host, box: string, name: string): void {
  const others = imagesOf(host, box).filter((other) => other !== name);
  setImages(host, box, others);
}

export function appendText(host: Host, box: string, text: string): void {
  host.drafts.type(box, [draftOf(host, box), text].filter(Boolean).join('\n\n'));
}

/** Throws unless the text can be sent. */
function checkText(text: string): void {
  const fault = promptFault(text);
  if (fault) throw new Error(fault);
}

/** A lost entry in the history is not worth a message. */
const remember = ({ api }: Host, box: string, text: string) =>
  void api.composer.remember({ box, text }).catch(() => {});

/** Empties the box at once, so that typing can go on. A refusal puts everything back. */
export async function sendFrom(
  host: Host,
  box: string,
  deliver: (message: Message) => Promise<unknown>,
): Promise<void> {
  const text = draftOf(host, box);
  checkText(text);
  await host.drafts.submit(box, text, async () => {
    await uploads.get(box);
    const images = imagesOf(host, box);
    if (images.length === 0) return deliver({ text, images });
    const names = images.join('\n');
    return host.drafts.submit(box + IMAGES_SUFFIX, names, () => deliver({ text, images }));
  });
  remember(host, box, text);
}

/** Puts `left` in the place of `sent`. Whatever was typed in the meantime has not been sent, and stays. */
export function replaceSent(host: Host, box: string, sent: string, left = ''): void {
  const draft = draftOf(host, box);
  if (draft.startsWith(sent)) host.drafts.type(box, (left + draft.slice(sent.length)).trimStart());
}

/** For a dialog, which shows its message until that has been delivered. */
export async function sendAndClear<Result>(
  host: Host,
  box: string,
  deliver: (message: Message) => Promise<Result>,
): Promise<Result> {
  // The dialog can be closed and opened again in the meantime.
  if (sending.has(box)) throw new Error('This is still being sent. Give it a moment.');
  sending.add(box);
  try {
    await uploads.get(box);
    const text = draftOf(host, box);
    checkText(text);
    const images = imagesOf(host, box);
    const result = await deliver({ text, images });
    replaceSent(host, box, text);
    for (const name of images) detach(host, box, name);
    remember(host, box, text);
    return result;
  } finally {
    sending.delete(box);
  }
}
