import {
  EMPTY_TIMELINE,
  type Item,
  joinDeltas,
  reduceTimeline,
  type Timeline,
  type TimelineEvent,
  type Turn,
  withoutBlanks,
} from '../../shared/timeline.js';
import { Alarm } from './alarm.js';
import type { CutOffs } from './cut-offs.js';
import { Feed, type Urgency } from './feed.js';
import { readImage } from './images.js';
import type { Pacer } from './pacer.js';

/** A crash loses at most this much of an item that was still streaming. */
const NOTE_INTERVAL_MS = 1000;

export interface PageRequest {
  /** Left out for the newest turns. */
  cursor?: string;
  limit?: number;
  /** The thread to read in place of the agent's own. */
  subAgent?: string;
}

export interface ConversationOptions {
  pacer: Pacer;
  cutOffs: CutOffs;
  readHistory: (page: PageRequest) => Promise<Timeline>;
  onFault: (error: unknown) => void;
}

const hasRunningItem = (turn: Turn) => turn.items.some((item) => item.state === 'running');

/** Codex stores an item before it reports it, so a child that dies may leave more than was seen. */
const mayLagHistory = (turn: Turn | undefined) =>
  turn?.state === 'interrupted' ||
  turn?.items.some(({ kind, state }) => kind === 'user' && state === 'cut-off');

/** Until Codex has stored a prompt, the outbox shows it. */
function urgencyOf(event: TimelineEvent): Urgency {
  if (event.type === 'delta') return 'paced';
  if (event.type === 'turn-started') return 'quiet';
  if (event.type !== 'item' || event.item.state !== 'running') return 'now';
  const { kind, text } = event.item;
  return kind === 'user' || (kind === 'message' && text === '') ? 'quiet' : 'now';
}

/** One agent's timeline: Codex's stored history, overlaid with the turns that are still live. */
export class Conversation {
  readonly feed: Feed<Timeline, TimelineEvent>;
  readonly #options: ConversationOptions;
  readonly #noteAlarm = new Alarm(NOTE_INTERVAL_MS, () => this.#note());
  /** By thread id, at any depth. */
  readonly #subAgents = new Map<string, Conversation>();
  /** The paths that items have named, which are all that a client may ask for. */
  readonly #images = new Set<string>();
  /** A sub-agent's items are noted by the agent's own conversation. */
  readonly #noteNames: (item: Item, isLive: boolean) => void;
  #live = EMPTY_TIMELINE;
  #noted = Promise.resolve();
  #snapshotsUnderWay = 0;
  /** All that there is of a sub-agent in its first turn is live, and Codex may refuse to read it. */
  #isAllLive = false;

  constructor(options: ConversationOptions, root?: Conversation) {
    this.#noteNames = (item, isLive) => (root ?? this).#learnFrom(item, isLive);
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
    if (event.type === 'item') this.#noteNames(event.item, true);
    if (event.type === 'turn-ended' || event.type === 'session-ended') this.#isAllLive = false;
    this.#live = reduceTimeline(this.#live, event);
    if (event.type === 'item') this.#noteIfLate(event.turnId, event.item);
    this.feed.publish(event, urgencyOf(event));
    if (event.type === 'turn-ended' || event.type === 'session-ended') this.#note();
    else this.#noteAlarm.start();
    if (event.type !== 'session-ended') return;
    if (mayLagHistory(this.#live.turns.at(-1))) void this.#noted.then(() => this.feed.reset());
    this.#keepOnly(() => false);
    for (const subAgent of this.#subAgents.values()) {
      const turnId = subAgent.runningTurnId;
      if (turnId)
        subAgent.apply({ type: 'turn-ended', turnId, outcome: 'interrupted', error: null });
      subAgent.apply(event);
    }
  }

  applyToSubAgent(threadId: string, event: TimelineEvent): void {
    this.#addSubAgent(threadId).apply(event);
  }

  subAgent(threadId: string): Conversation {
    const subAgent = this.#subAgents.get(threadId);
    if (!subAgent) throw new Error('This agent has no such sub-agent.');
    return subAgent;
  }

  async image(path: string): Promise<Blob> {
    if (!this.#images.has(path)) throw new Error('That image is not part of this conversation.');
    return readImage(path);
  }

  /** For when the agent moves to another thread. */
  restart(): void {
    this.#live = EMPTY_TIMELINE;
    this.feed.reset();
  }

  /** The newest turns that Codex has stored, or those before `cursor`. */
  async page(cursor?: string, limit?: number): Promise<Timeline> {
    if (this.#isAllLive) return EMPTY_TIMELINE;
    const { turns, olderCursor } = await this.#options.readHistory({ cursor, limit });
    for (const item of turns.flatMap(({ items }) => items)) this.#noteNames(item, false);
    return { turns: withoutBlanks(await this.#options.cutOffs.restore(turns)), olderCursor };
  }

  /** Resolves once everything that was cut off is on disk. */
  async flush(): Promise<void> {
    await Promise.all([this, ...this.#subAgents.values()].map((each) => each.#noted));
  }

  #noteIfLate(turnId: string, { id, state }: Item) {
    const last = this.#live.turns.findLast((turn) => turn.id === turnId)?.items.at(-1);
    if (state !== 'running' && last && last.id !== id) this.#options.cutOffs.noteLate(id);
  }

  #learnFrom(item: Item, isLive: boolean) {
    if ('images' in item) for (const path of item.images) this.#images.add(path);
    if (item.kind !== 'sub-agent' || item.threadId === null) return;
    const subAgent = this.#addSubAgent(item.threadId);
    if (isLive) subAgent.#isAllLive = true;
  }

  #addSubAgent(threadId: string) {
    const readHistory = (page: PageRequest) =>
      this.#options.readHistory({ ...page, subAgent: threadId });
    const subAgent =
      this.#subAgents.get(threadId) ?? new Conversation({ ...this.#options, readHistory }, this);
    this.#subAgents.set(threadId, subAgent);
    return subAgent;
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
