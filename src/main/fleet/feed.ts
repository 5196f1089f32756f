import type { Update } from '../../shared/update.js';
import { Alarm } from './alarm.js';
import type { Pacer } from './pacer.js';

const QUIET_MS = 33;

/**
 * When an event goes out, unless a more urgent one takes it along: at once, on the pacer's next
 * beat, or two frames later, since by itself it is not worth a frame.
 */
export type Urgency = 'now' | 'paced' | 'quiet';

interface Subscriber<Event> {
  events: Event[];
  isDue: boolean;
  needsSnapshot: boolean;
  wake(): void;
}

/** Does any slow reading, then gives a function that takes the snapshot without a pause. */
type Prepare<State> = () => Promise<() => State>;

/** Gives each subscriber a snapshot and then every later event, in order and with none dropped. */
export class Feed<State, Event> {
  readonly #subscribers = new Set<Subscriber<Event>>();
  readonly #pacer: Pacer;
  readonly #quiet = new Alarm(QUIET_MS, () => this.#flush());
  readonly #prepare: Prepare<State>;
  readonly #join: ((first: Event, next: Event) => Event | undefined) | undefined;

  constructor(
    pacer: Pacer,
    prepare: Prepare<State>,
    join?: (first: Event, next: Event) => Event | undefined,
  ) {
    this.#pacer = pacer;
    this.#prepare = prepare;
    this.#join = join;
  }

  get isWatched(): boolean {
    return this.#subscribers.size > 0;
  }

  publish(event: Event, urgency: Urgency = 'now'): void {
    if (!this.isWatched) return;
    for (const { events } of this.#subscribers) {
      const last = events.at(-1);
      const joined = last && this.#join?.(last, event);
      if (joined) events[events.length - 1] = joined;
      else events.push(event);
    }
    if (urgency === 'paced') this.#pacer.schedule(this.#flush);
    else if (urgency === 'quiet') this.#quiet.start();
    else this.#flush();
  }

  /** For a change that no event describes: everyone takes a new snapshot. */
  reset(): void {
    for (const subscriber of this.#subscribers) subscriber.needsSnapshot = true;
    this.#flush();
  }

  async *watch(signal?: AbortSignal): AsyncGenerator<Update<State, Event>, void> {
    const own: Subscriber<Event> = { events: [], isDue: false, needsSnapshot: true, wake() {} };
    const wake = () => own.wake();
    const isWanted = () => !signal?.aborted;
    this.#subscribers.add(own);
    signal?.addEventListener('abort', wake);
    try {
      while (isWanted()) {
        if (own.needsSnapshot) {
          own.needsSnapshot = false;
          const takeSnapshot = await this.#prepare();
          own.events = [];
          yield { snapshot: takeSnapshot() };
        } else if (own.isDue) {
          own.isDue = false;
          if (own.events.length > 0) yield { events: own.events.splice(0) };
        } else {
          await new Promise<void>((resolve) => (own.wake = resolve));
        }
      }
    } finally {
      this.#subscribers.delete(own);
      signal?.removeEventListener('abort', wake);
    }
  }

  readonly #flush = () => {
    this.#quiet.cancel();
    for (const subscriber of this.#subscribers) {
      subscriber.isDue = true;
      subscriber.wake();
    }
  };
}
