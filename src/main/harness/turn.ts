import type { Item } from '../../shared/timeline.js';
import type { SessionEvent } from '../codex/session-events.js';
import type { TurnEnd } from '../codex/turns.js';
import { CodexHarnessError } from './errors.js';
import { redact } from './redact.js';
import type { HarnessOutcome, HarnessProgress } from './types.js';

const MAX_WAITING_EVENTS = 256;
const TOOL_KINDS = new Set<Item['kind']>(['command', 'edit', 'tool']);
const TOOL_MESSAGE = 'Codex used a tool.';

function outcomeOf({ outcome, accountFault }: TurnEnd): HarnessOutcome {
  if (outcome === 'done') return { type: 'completed' };
  if (outcome === 'interrupted') return { type: 'cancelled' };
  return {
    type: 'failed',
    reason: accountFault === 'unauthorized' ? 'authentication-required' : 'provider-failed',
  };
}

/** What has to happen before the consumer is told the outcome. Neither may reject. */
export interface TurnCleanUp {
  /** Codex ended the turn early, which leaves its commands running. */
  afterInterrupt(): Promise<void>;
  /** The turn was given up on, and Codex may still be working. */
  afterAbort(): Promise<void>;
}

/** Reduces one turn's events to those without content, and holds them for the consumer. */
export class Turn {
  readonly #cleanUp: TurnCleanUp;
  readonly #timer: NodeJS.Timeout;
  readonly #waiting: HarnessProgress[] = [];
  readonly #seenTools = new Set<string>();
  #id: string | undefined;
  #outcome: Promise<HarnessOutcome> | undefined;
  #wake = () => {};

  constructor(timeoutMs: number, cleanUp: TurnCleanUp) {
    this.#cleanUp = cleanUp;
    this.#timer = setTimeout(() => this.abort(new CodexHarnessError('timeout')), timeoutMs);
  }

  /** Undefined until Codex has started the turn. */
  get id(): string | undefined {
    return this.#id;
  }

  get hasEnded(): boolean {
    return this.#outcome !== undefined;
  }

  receive(event: SessionEvent): void {
    if (this.hasEnded) return;
    if (event.type === 'closed') return this.abort(event.reason);
    if (!('turnId' in event)) return;
    if (typeof event.turnId !== 'string' || event.turnId === '') return this.#abortAsBroken();
    if (event.type === 'turn-started' && this.#id === undefined) {
      this.#id = event.turnId;
      return this.#add({ type: 'turn-started' });
    }
    // An earlier turn's usage and long-running commands are still reported.
    if (event.turnId !== this.#id) return;
    if (event.type === 'item') this.#noteItem(event.item);
    if (event.type === 'tokens') {
      this.#add({ type: 'usage', usage: { unit: 'tokens', quantity: event.tokens } });
    }
    if (event.type === 'turn-ended') {
      const wasInterrupted = event.outcome === 'interrupted';
      this.#end(outcomeOf(event), () => wasInterrupted && this.#cleanUp.afterInterrupt());
    }
  }

  /** Fails the turn, unless it has ended already. */
  abort(error: unknown): void {
    this.#end({ type: 'failed', reason: redact(error).reason }, () => this.#cleanUp.afterAbort());
  }

  /** Each event in order, then the outcome. */
  async next(): Promise<HarnessProgress | HarnessOutcome> {
    for (;;) {
      const next = this.#waiting.shift() ?? this.#outcome;
      if (next) return next;
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }

  #noteItem({ id, kind }: Item) {
    if (!TOOL_KINDS.has(kind) || this.#seenTools.has(id)) return;
    this.#seenTools.add(id);
    this.#add({ type: 'tool', message: TOOL_MESSAGE });
  }

  #add(event: HarnessProgress) {
    // The last place is kept for the outcome.
    if (this.#waiting.length === MAX_WAITING_EVENTS - 1) return this.#abortAsBroken();
    this.#waiting.push(event);
    this.#wake();
  }

  #abortAsBroken() {
    this.abort(new CodexHarnessError('provider-failed'));
  }

  #end(outcome: HarnessOutcome, cleanUp: () => unknown) {
    if (this.hasEnded) return;
    clearTimeout(this.#timer);
    // Deferred, so that the turn has ended by the time the clean-up looks at it.
    this.#outcome = Promise.resolve()
      .then(cleanUp)
      .then(() => outcome);
    this.#wake();
  }
}
