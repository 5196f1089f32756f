import { createStore } from 'zustand';
import { messageOf } from '../../shared/errors.js';
import { applyUpdate, type Update } from '../../shared/update.js';
import { inNextFrame } from './next-frame.js';

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 4000;

interface Published<State> {
  /** The last known state, which outlasts a fault. */
  state: State | undefined;
  /** Why updates have stopped, until the next snapshot. */
  fault: string | null;
}

type Watch<State, Event> = () => Promise<AsyncIterable<Update<State, Event>>>;

/** Folds a host's updates as they arrive, and publishes the result at most once a frame. */
export class Subscription<State, Event> {
  readonly store = createStore<Published<State>>(() => ({ state: undefined, fault: null }));
  #latest = this.store.getState();
  readonly #reduce: (state: State, event: Event) => State;
  readonly #publish = () => this.store.setState(this.#latest);

  constructor(reduce: (state: State, event: Event) => State) {
    this.#reduce = reduce;
  }

  /** Watches again, with backoff, whenever the updates end. */
  async follow(watch: Watch<State, Event>, signal?: AbortSignal): Promise<void> {
    const isWanted = () => !signal?.aborted;
    let retryMs = FIRST_RETRY_MS;
    while (isWanted()) {
      try {
        for await (const update of await watch()) {
          if (!isWanted()) return;
          this.#set({ state: applyUpdate(this.#latest.state, update, this.#reduce), fault: null });
          retryMs = FIRST_RETRY_MS;
        }
      } catch (error) {
        if (isWanted()) this.#set({ ...this.#latest, fault: messageOf(error) });
      }
      await new Promise((resolve) => setTimeout(resolve, retryMs));
      retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    }
  }

  /** Adds what the client fetched for itself. */
  amend(change: (state: State) => State): void {
    const { state } = this.#latest;
    if (state !== undefined) this.#set({ ...this.#latest, state: change(state) });
  }

  #set(latest: Published<State>) {
    this.#latest = latest;
    inNextFrame(this.#publish);
  }
}
