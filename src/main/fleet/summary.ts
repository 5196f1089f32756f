import { randomUUID } from 'node:crypto';
import { messageOf } from '../../shared/errors.js';
import { type Fleet, type FleetEvent, type Overview, reduceFleet } from '../../shared/fleet.js';
import { DEFAULT_SETTINGS } from '../../shared/settings.js';
import { Feed, type Urgency } from './feed.js';
import type { Pacer } from './pacer.js';

const EMPTY_FLEET: Fleet = {
  demo: false,
  projects: [],
  account: {
    status: 'checking',
    message: null,
    label: null,
    signIn: null,
    sandbox: 'ready',
    usage: {},
    pausedUntil: null,
  },
  models: [],
  settings: DEFAULT_SETTINGS,
  notices: [],
  remotes: [],
  olderRemoved: 0,
  agents: {},
  drafts: {},
};

/** The fleet as clients see it, kept by the same reducer that they run. */
export class Summary {
  readonly feed: Feed<Fleet, FleetEvent>;
  #state = EMPTY_FLEET;

  constructor(pacer: Pacer) {
    this.feed = new Feed(pacer, () => Promise.resolve(() => this.#state));
  }

  get state(): Fleet {
    return this.#state;
  }

  publish(event: FleetEvent, urgency?: Urgency): void {
    this.#state = reduceFleet(this.#state, event);
    this.feed.publish(event, urgency);
  }

  change(changes: Partial<Overview>): void {
    this.publish({ type: 'overview', changes });
  }

  /** Tells the user of a fault that no request is waiting to hear about. */
  readonly notify = (fault: unknown): void => {
    const message = messageOf(fault);
    const { notices } = this.#state;
    if (notices.some((notice) => notice.message === message)) return;
    this.change({ notices: [...notices, { id: randomUUID(), message }] });
  };

  dismissNotice(id: string): void {
    this.change({ notices: this.#state.notices.filter((notice) => notice.id !== id) });
  }
}
