import { type Agent, isBusy } from '../../../shared/agent.js';
import type { Api } from '../../../shared/contract.js';
import { type Fleet, inWallOrder } from '../../../shared/fleet.js';
import { MAX_TURNS_PER_PAGE } from '../../../shared/limits.js';
import { prependOlder, type Turn } from '../../../shared/timeline.js';
import { UsageError } from '../exit.js';
import { withApi } from './connection.js';
import { readFleet, watchFleet, watchTimeline } from './mirror.js';

export const listAgents = (fleet: Fleet, all = false): Agent[] =>
  inWallOrder(Object.values(fleet.agents)).filter(({ closed }) => all || !closed);

/** Takes an id, or any start of one that no other agent shares. */
export function findAgent(fleet: Fleet, typed: string): Agent {
  const prefix = typed.trim().toLowerCase();
  if (prefix === '') throw new UsageError('The id is empty. `weft ls` lists the agents.');
  const matches = Object.values(fleet.agents).filter(({ id }) => id.startsWith(prefix));
  const [only] = matches;
  if (!only) {
    throw new UsageError(`No agent's id starts with “${prefix}”. \`weft ls --all\` lists them.`);
  }
  if (matches.length === 1) return only;
  const ids = matches.map(({ id }) => id).join(', ');
  throw new UsageError(`“${prefix}” could be any of ${ids}. Give more of the id.`);
}

export const withAgent = <T>(
  typed: string,
  work: (api: Api, agent: Agent, fleet: Fleet) => Promise<T>,
): Promise<T> =>
  withApi(async (api) => {
    const fleet = await readFleet(api);
    return work(api, findAgent(fleet, typed), fleet);
  });

export const readAgent = async (api: Api, id: string): Promise<Agent> =>
  findAgent(await readFleet(api), id);

/** Nothing of it is queued or running, its check included, or it cannot go on without the user. */
export const hasSettled = ({ status, check }: Agent): boolean =>
  status === 'needs-you' || !(isBusy(status) || check?.isBusy);

/** When `patience` runs out, gives the agents as they are. */
export async function waitFor(api: Api, typed: string[], patience?: AbortSignal): Promise<Agent[]> {
  const fleet = await watchFleet(api);
  const ids = new Set(typed.map((each) => findAgent(fleet.state, each).id));
  const agents = () => [...ids].flatMap((id) => fleet.state.agents[id] ?? []);
  await fleet
    .until(() => agents().every(hasSettled), patience)
    .catch((error: unknown) => {
      if (!patience?.aborted) throw error;
    });
  return agents();
}

/** The last `count` turns, oldest first. */
export async function readTurns(api: Api, id: string, count = Infinity): Promise<Turn[]> {
  let timeline = (await watchTimeline(api, id)).state;
  while (timeline.turns.length < count && timeline.olderCursor !== null) {
    const limit = Math.min(count - timeline.turns.length, MAX_TURNS_PER_PAGE);
    const older = await api.timeline.older({ id, cursor: timeline.olderCursor, limit });
    timeline = prependOlder(timeline, older);
  }
  return timeline.turns.slice(-count);
}
