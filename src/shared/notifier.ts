import type { Agent } from './agent.js';
import { callOf } from './attention.js';

/** What a system offers for getting the user's attention. */
export interface Signals {
  /** The title is the agent's. The body holds no agent's words, as some systems read markup there. */
  notify(agent: Agent, body: string): { close(): void } | undefined;
  setBadge(count: number): void;
}

interface Call {
  id: string;
  notification: { close(): void } | undefined;
}

/** Tells a user who is not looking of each new call, and takes back what is no longer true. */
export class Notifier {
  readonly #signals: Signals;
  /** By agent id. Undefined before the first update, whose calls are not news. */
  #calls: Map<string, Call> | undefined;
  #badge = 0;

  constructor(signals: Signals) {
    this.#signals = signals;
  }

  update(agents: Agent[], isLooking: boolean): void {
    const before = this.#calls;
    const calls = new Map<string, Call>();
    for (const agent of agents) {
      const body = callOf(agent);
      if (body === null) continue;
      const id = agent.asks[0]?.id ?? `${body} ${agent.since}`;
      const known = before?.get(agent.id);
      const notify = () => (before && !isLooking ? this.#signals.notify(agent, body) : undefined);
      calls.set(agent.id, known?.id === id ? known : { id, notification: notify() });
    }
    for (const [agentId, call] of before ?? []) {
      if (!isLooking && calls.get(agentId) === call) continue;
      call.notification?.close();
      call.notification = undefined;
    }
    this.#calls = calls;

    const badge = isLooking ? 0 : calls.size;
    if (badge !== this.#badge) this.#signals.setBadge(badge);
    this.#badge = badge;
  }
}
