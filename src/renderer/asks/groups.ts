import type { Agent } from '../../shared/agent.js';
import type { Ask } from '../../shared/ask.js';

export interface Asker {
  agent: Agent;
  ask: Ask;
}

/** Identical asks, oldest first. */
export type Group = [Asker, ...Asker[]];

const contents = new WeakMap<Ask, string>();

/** The same for asks that would do the same in one project, whatever reasons they give. */
export function likenessOf({ agent, ask }: Asker): string {
  const content = contents.get(ask) ?? JSON.stringify({ ...ask, id: '', askedAt: 0, reason: '' });
  contents.set(ask, content);
  return agent.projectId + content;
}

const askersOf = (agents: Agent[]): Asker[] =>
  agents
    .flatMap((agent) => agent.asks.map((ask) => ({ agent, ask })))
    .toSorted((a, b) => a.ask.askedAt - b.ask.askedAt);

/** Every ask, in groups, with the group that has waited longest first. */
export function groupAsks(agents: Agent[]): Group[] {
  const groups = new Map<string, Group>();
  for (const asker of askersOf(agents)) {
    const likeness = likenessOf(asker);
    const group = groups.get(likeness);
    if (group) group.push(asker);
    else groups.set(likeness, [asker]);
  }
  return [...groups.values()];
}
