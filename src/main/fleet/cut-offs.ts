import { z } from 'zod';
import { cutOff, type Item, type Turn } from '../../shared/timeline.js';
import type { StateFile, Store } from '../store/store.js';
import { outcomeSchema } from './agent-record.js';

const itemSchema = z.looseObject({ id: z.string(), kind: z.string(), text: z.string() });

const cutOffsSchema = z.record(
  z.string(),
  z.object({
    outcome: outcomeSchema,
    error: z.string().nullable(),
    items: z.array(
      z.object({ at: z.int(), item: z.custom<Item>((item) => itemSchema.safeParse(item).success) }),
    ),
    /** Where the items began that ended after a later one. Codex keeps them in order of their end. */
    places: z.record(z.string(), z.int()).optional(),
  }),
);

type ByTurn = z.infer<typeof cutOffsSchema>;

type Note = ByTurn[string];

function completed(stored: Item[], { outcome, items, places = {} }: Note) {
  const placed = new Map<string, Note['items'][number]>();
  for (const item of stored) {
    const at = places[item.id];
    if (at !== undefined) placed.set(item.id, { at, item });
  }
  for (const { at, item } of items) {
    // Only a crash leaves Codex knowing better. It stores a request that Stop withdrew as declined.
    const known = outcome === 'interrupted' ? stored.find(({ id }) => id === item.id) : undefined;
    placed.set(item.id, { at, item: known ?? item });
  }
  const all = stored.filter(({ id }) => !placed.has(id));
  for (const { at, item } of [...placed.values()].toSorted((a, b) => a.at - b.at)) {
    all.splice(at, 0, item);
  }
  return all;
}

/** What Codex does not store of a turn: its checklist, its unfinished items, and that the user stopped it. */
export class CutOffs {
  readonly #file: StateFile<ByTurn>;
  readonly #late = new Set<string>();
  #byTurn: Promise<ByTurn> | undefined;

  constructor(store: Store, agentId: string) {
    this.#file = store.file(`cut-off/${agentId}`, cutOffsSchema);
  }

  /** For an item that has ended after a later one began. */
  noteLate(itemId: string): void {
    this.#late.add(itemId);
  }

  /** Notes how the turns would have to be shown if nothing more came of them. */
  async note(turns: Turn[]): Promise<void> {
    const byTurn = await this.#load();
    const before = JSON.stringify(turns.map(({ id }) => byTurn[id]));
    for (const { id, state, error, items } of turns) {
      const unstored = items.flatMap((item, at) =>
        item.kind === 'plan' || item.state === 'running' || item.state === 'cut-off'
          ? [{ at, item: cutOff(item) }]
          : [],
      );
      const outcome = state === 'running' ? 'interrupted' : state;
      const late = items.flatMap((item, at) => (this.#late.has(item.id) ? [[item.id, at]] : []));
      const isAsStored = unstored.length + late.length === 0;
      if (isAsStored && (state === 'running' || state === 'done')) delete byTurn[id];
      else byTurn[id] = { outcome, error, items: unstored, places: Object.fromEntries(late) };
    }
    if (JSON.stringify(turns.map(({ id }) => byTurn[id])) === before) return;
    await this.#file.write({ ...byTurn });
  }

  /** Completes turns that Codex has read from its history. */
  async restore(turns: Turn[]): Promise<Turn[]> {
    const byTurn = await this.#load();
    return turns.map((turn) => {
      const noted = byTurn[turn.id];
      const items = turn.items.map(cutOff);
      // A note can be older than the end of its turn, and then Codex knows better.
      if (turn.state === 'done' && noted?.outcome !== 'done') return { ...turn, items };
      const state = noted?.outcome ?? (turn.state === 'running' ? 'interrupted' : turn.state);
      const error = turn.error ?? noted?.error ?? null;
      return { ...turn, items: noted ? completed(items, noted) : items, state, error };
    });
  }

  #load() {
    return (this.#byTurn ??= this.#file.read().then(
      (stored) => stored ?? {},
      (error: unknown) => {
        this.#byTurn = undefined;
        throw error;
      },
    ));
  }
}
