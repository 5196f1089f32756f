import { apiOver, dial } from '../../src/main/client/dial.js';
import type { HostLink } from '../../src/main/host/handshake.js';
import type { Api } from '../../src/shared/contract.js';
import { type Fleet, reduceFleet } from '../../src/shared/fleet.js';
import { reduceTimeline, type Timeline } from '../../src/shared/timeline.js';
import { applyUpdate, type Update } from '../../src/shared/update.js';

type Subscribe<State, Event> = (options: {
  signal: AbortSignal;
}) => Promise<AsyncIteratorObject<Update<State, Event>>>;

export interface Subscription<State> {
  state: State;
  hasEnded: boolean;
  end(): void;
}

async function subscribe<State, Event>(
  open: Subscribe<State, Event>,
  reduce: (state: State, event: Event) => State,
): Promise<Subscription<State>> {
  const abort = new AbortController();
  const updates = await open({ signal: abort.signal });
  const state = applyUpdate(undefined, (await updates.next()).value, reduce);
  const subscription = { state, hasEnded: false, end: () => abort.abort() };
  void (async () => {
    for await (const update of updates) {
      subscription.state = applyUpdate(subscription.state, update, reduce);
    }
  })()
    .catch(() => {})
    .finally(() => (subscription.hasEnded = true));
  return subscription;
}

/** A client that knows only what its subscriptions tell it. */
export class Follower {
  readonly api: Api;
  readonly timelines = new Map<string, Subscription<Timeline>>();
  readonly #link: HostLink;
  #fleet!: Subscription<Fleet>;

  static async connect(home: string) {
    const link = await dial(home, 'local');
    if (!link) throw new Error('No host answers.');
    const follower = new Follower(link);
    const { api } = follower;
    follower.#fleet = await subscribe(
      (options) => api.fleet.watch(undefined, options),
      reduceFleet,
    );
    return follower;
  }

  private constructor(link: HostLink) {
    this.#link = link;
    this.api = apiOver(link);
  }

  get fleet() {
    return this.#fleet.state;
  }

  get agents() {
    return Object.values(this.fleet.agents);
  }

  get wall() {
    return this.agents.filter(({ closed }) => !closed);
  }

  /** Subscribes unless it has, and again after a failure, as a tile does. */
  async timeline(id: string) {
    if (this.timelines.get(id)?.hasEnded !== false) {
      const watch = (options) => this.api.timeline.watch({ id }, options);
      this.timelines.set(id, await subscribe(watch, reduceTimeline));
    }
    return this.timelines.get(id)!;
  }

  /** Follows the timelines of the open tiles, and no others. */
  async showWall() {
    for (const [id, timeline] of this.timelines) {
      if (!this.fleet.agents[id]!.closed) continue;
      timeline.end();
      this.timelines.delete(id);
    }
    await Promise.all(this.wall.map(({ id }) => this.timeline(id)));
  }

  /** Goes without a word, as a killed process does. */
  die() {
    this.#link.terminate();
  }
}
