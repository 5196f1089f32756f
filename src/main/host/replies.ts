import { ORPCError } from '@orpc/server';
import { z } from 'zod';
import type { StateFile, Store } from '../store/store.js';

const MOST_KEPT = 500;

const UNKNOWN =
  'Weft quit while it was taking this, so it may have arrived. Look before you send it again.';

/** Oldest first. One with no reply was begun and never finished. */
const entriesSchema = z.array(z.object({ id: z.string(), reply: z.unknown().optional() }));

type Entries = z.infer<typeof entriesSchema>;

/** Lets a client repeat a request whose reply was lost, even to the next host of this folder. */
export class Replies {
  readonly #store: Store;
  readonly #file: StateFile<Entries>;
  readonly #underWay = new Map<string, Promise<unknown>>();
  #entries: Entries = [];

  constructor(store: Store) {
    this.#store = store;
    this.#file = store.file('replies', entriesSchema);
  }

  async load(): Promise<void> {
    this.#entries = (await this.#file.read()) ?? [];
  }

  /** Does `work` once for an id. A refusal is forgotten, so that it can be tried again. */
  once<Reply extends object>(id: string, work: () => Promise<Reply>): Promise<Reply> {
    const reply =
      this.#underWay.get(id) ?? this.#answer(id, work).finally(() => this.#underWay.delete(id));
    this.#underWay.set(id, reply);
    return reply as Promise<Reply>;
  }

  async #answer(id: string, work: () => Promise<object>) {
    const known = this.#entries.find((entry) => entry.id === id);
    if (known?.reply) return known.reply;
    if (known) throw new ORPCError('CONFLICT', { message: UNKNOWN });
    try {
      // The work counts only once it has saved something, which cannot get ahead of this.
      this.#store.writeFirst(this.#file, this.#with(id, [{ id }])).catch(() => {});
      const reply = await work();
      this.#note(id, [{ id, reply }]);
      return reply;
    } catch (error) {
      this.#note(id, []);
      throw error;
    }
  }

  #note(id: string, entry: Entries) {
    // Memory still has it, and the work's own write reports a full disk.
    this.#file.write(this.#with(id, entry)).catch(() => {});
  }

  #with(id: string, entry: Entries) {
    const others = this.#entries.filter((other) => other.id !== id);
    return (this.#entries = [...others, ...entry].slice(-MOST_KEPT));
  }
}
