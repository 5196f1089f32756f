import type { Agent } from '../../shared/agent.js';
import { type Fleet, inWallOrder } from '../../shared/fleet.js';

/** The open agents of one project, or of all for null. */
export const agentsOnWall = (fleet: Fleet, projectId: string | null): Agent[] =>
  inWallOrder(
    Object.values(fleet.agents).filter(
      (agent) => !agent.closed && (projectId === null || agent.projectId === projectId),
    ),
  );

/** The first match after `id`, going round to the start. */
export function nextAfter<Entry extends { id: string }>(
  entries: Entry[],
  id: string | null,
  matches: (entry: Entry) => boolean,
): Entry | undefined {
  const start = entries.findIndex((entry) => entry.id === id) + 1;
  return entries.slice(start).find(matches) ?? entries.find(matches);
}

/** The `beforeId` that puts the tile `id` at `place`. */
export const beforeIdFor = (ids: string[], id: string, place: number): string | null =>
  ids.filter((other) => other !== id)[place] ?? null;
