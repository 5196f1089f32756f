import { z } from 'zod';
import type { StateFile, Store } from '../../store/store.js';
import { type CheckpointRecord, type TurnRecord, turnSchema } from './record.js';
import { touchedIn } from './shared-checkout.js';

/** Turns leave the record this many at a time. */
export const ARCHIVED_AT_ONCE = 20;

const archiveSchema = z.array(turnSchema);

type RecordedTurns = Pick<CheckpointRecord, 'archived' | 'recent'>;

/**
 * Keeps an agent's older turns on disk alone, so that they add nothing to memory or to each save.
 * The record says how many of them count, which makes saving it the one step that changes them.
 */
export class TurnArchive {
  readonly #file: StateFile<TurnRecord[]>;

  constructor(store: Store, agentId: string) {
    this.#file = store.file(`turns/${agentId}`, archiveSchema);
  }

  async read({ archived, recent }: RecordedTurns): Promise<TurnRecord[]> {
    const stored = (archived && (await this.#file.read())) ?? [];
    return [...stored.slice(0, archived?.count), ...recent];
  }

  /** Stores the older of `turns`, and gives what the record has to say for all of them to count. */
  async write(turns: TurnRecord[]): Promise<RecordedTurns> {
    const count = Math.max(0, Math.ceil(turns.length / ARCHIVED_AT_ONCE) - 1) * ARCHIVED_AT_ONCE;
    const older = turns.slice(0, count);
    const [first] = older;
    if (!first) return { archived: null, recent: turns };
    // The record on disk may still count the rest.
    const rest = (await this.#file.read())?.slice(count) ?? [];
    await this.#file.write([...older, ...rest]);
    const archived = { count, before: first.before, touched: touchedIn(older) };
    return { archived, recent: turns.slice(count) };
  }
}
