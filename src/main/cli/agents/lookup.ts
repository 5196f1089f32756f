import { type Agent, isBusy } from '../../../shared/agent.js';
import type { Api } from '../../../shared/contract.js';
import { type Fleet, inWallOrder } from '../../../shared/fleet.js';
import { MAX_TURNS_PER_PAGE } from '../../../shared/limits.js';
import { prependOlder, type Turn } from '../../../shared/timeline.js';
import { UsageError } from '../exit.js';
import { withApi } from './connection.js';
import { type Mirror, readFleet, watchFleet, watchTimeline } from './mirror.js';

export const listAgents = (fleet: Fleet): Agent[] =>
  inWallOrder(Object.values(fleet.agents)).filter(({ closed }) => !closed);

export async function listEveryAgent(api: Api): Promise<Agent[]> {
  const [fleet, older] = await Promise.all([readFleet(api), api.removal.older()]);
  return inWallOrder(Object.values({ ...byId(older), ...fleet.agents }));
}

const byId = (agents: Agent[]) => Object.fromEntries(agents.map((agent) => [agent.id, agent]));

const prefixOf = (typed: string) => typed.trim().toLowerCase();

/** Takes an id, or any start of one that no other agent shares. */
export function findAgent(fleet: Pick<Fleet, 'agents'>, typed: string): Agent {
  const prefix = prefixOf(typed);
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

/** The fleet, with those of the `typed` agents that it had left out as removed long ago. */
export async function watchFleetWith(api: Api, typed: string[]): Promise<Mirror<Fleet>> {
  const fleet = await watchFleet(api);
  const listed = Object.keys(fleet.state.agents);
  const unlisted = typed.filter((each) => !listed.some((id) => id.startsWith(prefixOf(each))));
  if (unlisted.length === 0) return fleet;
  const older = { agents: byId(await api.removal.older()) };
  const ids = unlisted.map((each) => findAgent(older, each).id);
  await Promise.all(ids.map((id) => api.removal.recall({ id })));
  await fleet.until(({ agents }) => ids.every((id) => id in agents));
  return fleet;
}

export const withAgent = <T>(
  typed: string,
  work: (api: Api, agent: Agent, fleet: Fleet) => Promise<T>,
): Promise<T> =>
  withApi(async (api) => {
    const { state: fleet } = await watchFleetWith(api, [typed]);
    return work(api, findAgent(fleet, typed), fleet);
  });

export const readAgent = async (api: Api, id: string): Promise<Agent> =>
  findAgent(await readFleet(api), id);

/** Nothing of it is queued or running, its check included, or it cannot go on without the user. */
export const hasSettled = ({ status, check }: Agent): boolean =>
  status === 'needs-you' || !(isBusy(status) || check?.isBusy);

/** When `patience` runs out, gives the agents as they are. */
export async function waitFor(api: Api, typed: string[], patience?: AbortSignal): Promise<Agent[]> {
  const fleet = await watchFleetWith(api, typed);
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
