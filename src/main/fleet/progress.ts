import type { Item } from '../../shared/timeline.js';
import type { SessionEvent } from '../codex/session-events.js';
import type { AgentState } from './agent-state.js';
import { Alarm } from './alarm.js';
import type { Conversation } from './conversation.js';
import { activityOf } from './one-line.js';
import type { Services } from './services.js';

/** The line on a small tile follows streaming text at this pace. */
const ACTIVITY_INTERVAL_MS = 300;

/** Keeps an agent's tile up to date with what happens within a turn. */
export class Progress {
  readonly #state: AgentState;
  readonly #conversation: Conversation;
  readonly #services: Services;
  readonly #activity: Alarm;
  readonly #silence: Alarm;

  constructor(state: AgentState, conversation: Conversation, services: Services) {
    this.#state = state;
    this.#conversation = conversation;
    this.#services = services;
    const { silenceMs } = services.timings;
    this.#activity = new Alarm(ACTIVITY_INTERVAL_MS, () => this.#show(conversation.latestItem));
    this.#silence = new Alarm(silenceMs, () => {
      if (state.view.status === 'working') state.show({ silentSince: Date.now() - silenceMs });
    });
  }

  follow(event: SessionEvent): void {
    const state = this.#state;
    const { asks, notice, silentSince } = state.facts;
    this.#silence.restart();
    if (event.type === 'sub-agent') {
      if (silentSince !== null) state.show({ silentSince: null });
      return this.#conversation.applyToSubAgent(event.threadId, event.event);
    }
    if (notice !== null || silentSince !== null) state.show({ notice: null, silentSince: null });
    switch (event.type) {
      case 'item':
        return this.#show(event.item);
      case 'delta':
        return this.#activity.start();
      case 'ask':
        return state.show({ asks: [...asks, event.ask] });
      case 'ask-ended':
        return state.show({ asks: asks.filter(({ id }) => id !== event.askId) });
      case 'retrying':
        return state.show({ notice: event.message });
      case 'rerouted':
        return this.#services.summary.notify(
          `Codex gave a turn of “${state.facts.title}” to ${event.to} in place of ${event.from}.`,
        );
      case 'tokens': {
        const { tokens, total, contextWindow } = event;
        const contextPercent =
          contextWindow && Math.min(Math.round((100 * tokens) / contextWindow), 100);
        return state.show({ contextPercent, tokens: total });
      }
      case 'usage-windows':
        return this.#services.account.noteUsage(event.windows);
      case 'turn-started':
        return;
      case 'turn-ended':
      case 'closed':
        this.#silence.cancel();
        this.#activity.cancel();
    }
  }

  #show(item: Item | undefined) {
    const activity = item && activityOf(item);
    if (activity) this.#state.show({ activity }, 'paced');
  }
}
