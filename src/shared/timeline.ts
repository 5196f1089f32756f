import { MAX_OUTPUT_LENGTH } from './limits.js';

export type ItemState = 'running' | 'done' | 'failed' | 'declined' | 'cut-off';

export interface FileEdit {
  /** Relative to the workspace, or absolute when outside it. */
  path: string;
  change: 'add' | 'delete' | 'update';
  movedTo: string | null;
  /** Unified diff lines, with no file header. */
  diff: string;
  added: number;
  removed: number;
}

export interface Link {
  title: string;
  url: string;
}

/** `images` are absolute paths on the host. */
export type ToolUse = { label: string } & (
  | { purpose: 'call'; input: string; durationMs: number | null }
  | { purpose: 'web'; links: Link[] }
  | { purpose: 'image'; images: string[] }
);

export interface PlanStep {
  text: string;
  state: 'pending' | 'current' | 'done';
}

export interface Finding {
  title: string;
  body: string;
  path: string;
  line: number;
}

/** `text` is the part that streams: a message, a line of thought, a command's output. */
export type Item = { id: string; state: ItemState; text: string } & (
  | { kind: 'user'; promptId: string | null; images: string[] }
  | { kind: 'message' }
  | { kind: 'reasoning' }
  /** What plan mode ends in. */
  | { kind: 'proposal' }
  /** The agent's checklist for a turn, as it stands. */
  | { kind: 'plan'; steps: PlanStep[] }
  | { kind: 'review'; findings: Finding[] }
  /** With a `threadId`, the row at which the sub-agent's own conversation is shown. */
  | { kind: 'sub-agent'; label: string; threadId: string | null }
  | {
      kind: 'command';
      command: string;
      purpose: 'read' | 'search' | 'other';
      /** The files that it prints. */
      reads: string[];
      exitCode: number | null;
      durationMs: number | null;
      /** The start of the output was dropped. */
      clipped: boolean;
    }
  | { kind: 'edit'; files: FileEdit[] }
  | ({ kind: 'tool' } & ToolUse)
  | { kind: 'other'; label: string }
);

export type ItemOf<Kind extends Item['kind']> = Extract<Item, { kind: Kind }>;

export type TurnOutcome = 'done' | 'stopped' | 'interrupted' | 'failed';

export interface Turn {
  id: string;
  state: 'running' | TurnOutcome;
  error: string | null;
  items: Item[];
}

export interface Timeline {
  /** Oldest first. */
  turns: Turn[];
  /** Asks for the turns before these, if there are any. */
  olderCursor: string | null;
}

export type TimelineEvent =
  | { type: 'turn-started'; turnId: string }
  | { type: 'item'; turnId: string; item: Item }
  | { type: 'delta'; turnId: string; itemId: string; text: string }
  | { type: 'turn-ended'; turnId: string; outcome: TurnOutcome; error: string | null }
  | { type: 'session-ended' };

export const EMPTY_TIMELINE: Timeline = { turns: [], olderCursor: null };

const DROPPED = '\n[The rest was dropped.]';

const clipEnd = (text: string) =>
  text.length > MAX_OUTPUT_LENGTH ? text.slice(0, MAX_OUTPUT_LENGTH) + DROPPED : text;

export function clipOutput(item: Item): Item {
  if (item.kind === 'tool' && item.purpose === 'call') {
    return { ...item, input: clipEnd(item.input), text: clipEnd(item.text) };
  }
  if (item.kind !== 'command' || item.text.length <= MAX_OUTPUT_LENGTH) return item;
  return { ...item, text: item.text.slice(-MAX_OUTPUT_LENGTH), clipped: true };
}

export const cutOff = (item: Item): Item =>
  item.state === 'running' ? { ...item, state: 'cut-off' } : item;

/** A turn that was cut short before it took its prompt has nothing to show. */
export const withoutBlanks = (turns: Turn[]): Turn[] =>
  turns.filter(
    ({ state, items }) => items.length > 0 || (state !== 'interrupted' && state !== 'stopped'),
  );

/** Searches from the end, where nearly every change happens. */
function update<T extends { id: string }>(list: T[], id: string, change: (entry: T) => T): T[] {
  const at = list.findLastIndex((entry) => entry.id === id);
  const entry = list[at];
  return entry ? list.with(at, change(entry)) : list;
}

function upsert(items: Item[], item: Item): Item[] {
  const replaced = update(items, item.id, () => item);
  return replaced === items ? [...items, item] : replaced;
}

function reduceTurns(turns: Turn[], event: TimelineEvent): Turn[] {
  switch (event.type) {
    case 'turn-started':
      return [
        ...turns.filter((turn) => turn.id !== event.turnId),
        { id: event.turnId, state: 'running', error: null, items: [] },
      ];
    case 'item':
      return update(turns, event.turnId, (turn) => ({
        ...turn,
        items: upsert(turn.items, clipOutput(event.item)),
      }));
    case 'delta':
      return update(turns, event.turnId, (turn) => ({
        ...turn,
        items: update(turn.items, event.itemId, (item) =>
          clipOutput({ ...item, text: item.text + event.text }),
        ),
      }));
    case 'turn-ended':
      return withoutBlanks(
        update(turns, event.turnId, (turn) => ({
          ...turn,
          state: event.outcome,
          error: event.error,
          // A command such as a dev server outlives its turn, though never its session.
          items: turn.items.map((item) => (item.kind === 'command' ? item : cutOff(item))),
        })),
      );
    case 'session-ended':
      return turns.map((turn) =>
        turn.items.some((item) => item.state === 'running')
          ? { ...turn, items: turn.items.map(cutOff) }
          : turn,
      );
  }
}

/** Whatever an event leaves alone keeps its identity, so views can skip it. */
export const reduceTimeline = (timeline: Timeline, event: TimelineEvent): Timeline => ({
  ...timeline,
  turns: reduceTurns(timeline.turns, event),
});

export function prependOlder(timeline: Timeline, older: Timeline): Timeline {
  const known = new Set(timeline.turns.map((turn) => turn.id));
  return {
    turns: [...older.turns.filter((turn) => !known.has(turn.id)), ...timeline.turns],
    olderCursor: older.olderCursor,
  };
}

/** One event with the effect of both, where there is one. */
export function joinDeltas(first: TimelineEvent, next: TimelineEvent): TimelineEvent | undefined {
  if (first.type !== 'delta' || next.type !== 'delta') return undefined;
  if (first.turnId !== next.turnId || first.itemId !== next.itemId) return undefined;
  return { ...first, text: first.text + next.text };
}
