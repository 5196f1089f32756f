import type { Agent } from '../../shared/agent.js';
import { hasUnreadResult, whyStuck } from '../../shared/attention.js';
import { type Asker, type Group, groupAsks, likenessOf } from '../asks/groups.js';

export type Entry = { key: string; since: number } & (
  | { kind: 'asks'; group: Group }
  | { kind: 'stuck' | 'unread'; agent: Agent }
);

type HostOf = (agentId: string) => { id: string };

const entriesFor = (kind: 'stuck' | 'unread', agents: Agent[]): Entry[] =>
  agents
    .map((agent) => ({ kind, key: `${kind} ${agent.id}`, since: agent.since, agent }))
    .toSorted((a, b) => a.since - b.since);

export const askKey = (hostId: string, asker: Asker): string => `${hostId} ${likenessOf(asker)}`;

/** One answer never goes to two hosts, however alike their asks are. */
function askEntries(agents: Agent[], hostOf: HostOf): Entry[] {
  const hostIds = agents.map(({ id }) => hostOf(id).id);
  return [...new Set(hostIds)]
    .flatMap((hostId) =>
      groupAsks(agents.filter((_agent, at) => hostIds[at] === hostId)).map((group): Entry => ({
        kind: 'asks',
        key: askKey(hostId, group[0]),
        since: group[0].ask.askedAt,
        group,
      })),
    )
    .toSorted((a, b) => a.since - b.since);
}

/** Asks, then stuck agents, then unread results, and the oldest first among each. */
export const entriesOf = (agents: Agent[], hostOf: HostOf): Entry[] => [
  ...askEntries(agents, hostOf),
  ...entriesFor('stuck', agents.filter(whyStuck)),
  ...entriesFor('unread', agents.filter(hasUnreadResult)),
];

export const agentsIn = (entry: Entry): Agent[] =>
  entry.kind === 'asks' ? entry.group.map(({ agent }) => agent) : [entry.agent];

export const firstAgentIn = (entry: Entry): Agent =>
  entry.kind === 'asks' ? entry.group[0].agent : entry.agent;

/** The agents that wait for the user, once each, in the inbox's order. */
export const waitingInOrder = (agents: Agent[], hostOf: HostOf): Agent[] => [
  ...new Set(
    entriesOf(agents, hostOf).flatMap((entry) => (entry.kind === 'unread' ? [] : agentsIn(entry))),
  ),
];
