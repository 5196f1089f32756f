import { EventEmitter, once } from 'node:events';
import type { Api } from '../../../shared/contract.js';
import { type Fleet, reduceFleet } from '../../../shared/fleet.js';
import { reduceTimeline, type Timeline } from '../../../shared/timeline.js';
import { applyUpdate, type Update } from '../../../shared/update.js';

/** A subscription, folded into its state for as long as the connection lasts. */
export class Mirror<State> extends EventEmitter<{ change: [] }> {
  state: State;
  #failure: unknown;

  static async open<State, Event>(
    updates: AsyncIteratorObject<Update<State, Event>>,
    reduce: (state: State, event: Event) => State,
  ): Promise<Mirror<State>> {
    async function next(state?: State) {
      const { done, value } = await updates.next();
      if (done) throw new Error('Weft ended the subscription.');
      return applyUpdate(state, value, reduce);
    }
    return new Mirror(await next(), next);
  }

  private constructor(state: State, next: (state: State) => Promise<State>) {
    super();
    this.state = state;
    void this.#follow(next);
  }

  /** Resolves with the first state that passes, which may be the present one. */
  async until(passes: (state: State) => boolean, signal?: AbortSignal): Promise<State> {
    while (!passes(this.state)) {
      if (this.#failure) throw this.#failure;
      await once(this, 'change', { signal });
    }
    return this.state;
  }

  async #follow(next: (state: State) => Promise<State>) {
    while (!this.#failure) {
      try {
        this.state = await next(this.state);
      } catch (error) {
        this.#failure = error;
      }
      this.emit('change');
    }
  }
}

export const watchFleet = async (api: Api): Promise<Mirror<Fleet>> =>
  Mirror.open(await api.fleet.watch(), reduceFleet);

export const watchTimeline = async (api: Api, id: string): Promise<Mirror<Timeline>> =>
  Mirror.open(await api.timeline.watch({ id }), reduceTimeline);

export const readFleet = async (api: Api): Promise<Fleet> => (await watchFleet(api)).state;
