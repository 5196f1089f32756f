import {
  EMPTY_TIMELINE,
  type Item,
  joinDeltas,
  reduceTimeline,
  type Timeline,
  type TimelineEvent,
  type Turn,
} from '../../shared/timeline.js';
import { Alarm } from './alarm.js';
import type { CutOffs } from './cut-offs.js';
import { Feed } from './feed.js';
import type { Pacer } from './pacer.js';

/** A crash loses at most this much of an item that was still streaming. */
const NOTE_INTERVAL_MS = 1000;

export interface ConversationOptions {
  pacer: Pacer;
  cutOffs: CutOffs;
  readHistory: (cursor?: string) => Promise<Timeline>;
  onFault: (error: unknown) => void;
}

const hasRunningItem = (turn: Turn) => turn.items.some((item) => item.state === 'running');

/** One agent's timeline: Codex's stored history, overlaid with the turns that are still live. */
export class Conversation {
  readonly feed: Feed<Timeline, TimelineEvent>;
  readonly #options: ConversationOptions;
  readonly #noteAlarm = new Alarm(NOTE_INTERVAL_MS, () => this.#note());
  #live = EMPTY_TIMELINE;
  #noted = Promise.resolve();
  #snapshotsUnderWay = 0;

  constructor(options: ConversationOptions) {
    this.#options = options;
    this.feed = new Feed(options.pacer, () => this.#prepareSnapshot(), joinDeltas);
  }

  get runningTurnId(): string | undefined {
    return this.#live.turns.findLast((turn) => turn.state === 'running')?.id;
  }

  get latestItem(): Item | undefined {
    return this.#live.turns.at(-1)?.items.at(-1);
  }

  apply(event: TimelineEvent): void {
    if (event.type === 'turn-started') {
      this.#keepOnly((turn, at, all) => at === all.length - 1 || hasRunningItem(turn));
    }
    this.#live = reduceTimeline(this.#live, event);
    this.feed.publish(event, { paced: event.type === 'delta' });
    if (event.type === 'turn-ended' || event.type === 'session-ended') this.#note();
    else this.#noteAlarm.start();
    if (event.type === 'session-ended') this.#keepOnly(() => false);
  }

  /** For when the agent moves to another thread. */
  restart(): void {
    this.#live = EMPTY_TIMELINE;
    this.feed.reset();
  }

  /** The newest turns that Codex has stored, or those before `cursor`. */
  async page(cursor?: string): Promise<Timeline> {
    const { turns, olderCursor } = await this.#options.readHistory(cursor);
    return { turns: await this.#options.cutOffs.restore(turns), olderCursor };
  }

  /** Resolves once everything that was cut off is on disk. */
  flush(): Promise<void> {
    return this.#noted;
  }

  async #prepareSnapshot() {
    this.#snapshotsUnderWay++;
    const stored = await this.page().catch((error: unknown) => {
      this.#snapshotsUnderWay--;
      throw error;
    });
    return () => {
      this.#snapshotsUnderWay--;
      const turns = new Map([...stored.turns, ...this.#live.turns].map((turn) => [turn.id, turn]));
      return { ...stored, turns: [...turns.values()] };
    };
  }

  /** A page that is being read may predate a live turn, which then has to stay. */
  #keepOnly(isNeeded: (turn: Turn, at: number, all: Turn[]) => boolean) {
    if (this.#snapshotsUnderWay > 0) return;
    this.#live = { ...this.#live, turns: this.#live.turns.filter(isNeeded) };
  }

  #note() {
    this.#noteAlarm.cancel();
    const noting = this.#options.cutOffs.note(this.#live.turns).catch(this.#options.onFault);
    this.#noted = this.#noted.then(() => noting);
  }
}
