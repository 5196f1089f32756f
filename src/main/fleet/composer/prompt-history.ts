import pLimit from 'p-limit';
import { z } from 'zod';
import type { Store } from '../../store/store.js';

const MAX_ENTRIES = 200;
const MAX_ENTRY_LENGTH = 10_000;

const entriesSchema = z.array(z.object({ box: z.string(), text: z.string() }));

const oneAtATime = pLimit(1);

const fileIn = (store: Store) => store.file('prompt-history', entriesSchema);

export async function rememberPrompt(store: Store, box: string, text: string): Promise<void> {
  if (text.length > MAX_ENTRY_LENGTH) return;
  await oneAtATime(async () => {
    const entries = (await fileIn(store).read()) ?? [];
    const others = entries.filter((entry) => entry.box !== box || entry.text !== text);
    await fileIn(store).write([{ box, text }, ...others].slice(0, MAX_ENTRIES));
  });
}

export async function recallPrompts(store: Store, box: string): Promise<string[]> {
  const entries = (await oneAtATime(() => fileIn(store).read())) ?? [];
  const own = entries.filter((entry) => entry.box === box);
  return [...new Set([...own, ...entries].map(({ text }) => text))];
}
