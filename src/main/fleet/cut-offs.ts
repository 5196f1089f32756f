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
  }),
);

type ByTurn = z.infer<typeof cutOffsSchema>;

/** What Codex does not store of a turn: its checklist, its unfinished items, and that the user stopped it. */
export class CutOffs {
  readonly #file: StateFile<ByTurn>;
  #byTurn: Promise<ByTurn> | undefined;

  constructor(store: Store, agentId: string) {
    this.#file = store.file(`cut-off/${agentId}`, cutOffsSchema);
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
      if (unstored.length === 0 && (state === 'running' || state === 'done')) delete byTurn[id];
      else byTurn[id] = { outcome, error, items: unstored };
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
      for (const { at, item } of noted?.items ?? []) {
        const stored = items.findIndex(({ id }) => id === item.id);
        if (stored === -1) items.splice(at, 0, item);
        // Codex stores a request that Stop withdrew as one that the user declined.
        else if (noted?.outcome !== 'interrupted') items[stored] = item;
      }
      const state = noted?.outcome ?? (turn.state === 'running' ? 'interrupted' : turn.state);
      return { ...turn, items, state, error: turn.error ?? noted?.error ?? null };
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
