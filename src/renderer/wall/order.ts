import type { Agent } from '../../shared/agent.js';
import { openAgents } from '../../shared/attention.js';
import { type Fleet, inWallOrder } from '../../shared/fleet.js';

/** The open agents of one project, or of all for null. */
export const agentsOnWall = (fleet: Fleet, projectId: string | null): Agent[] =>
  inWallOrder(
    openAgents(fleet).filter((agent) => projectId === null || agent.projectId === projectId),
  );

/** The entry after `id`, going round to the start. */
export const nextAfter = <Entry extends { id: string }>(
  entries: Entry[],
  id: string | null,
): Entry | undefined => entries[entries.findIndex((entry) => entry.id === id) + 1] ?? entries[0];

/** The `beforeId` that puts the tile `id` at `place`. */
export const beforeIdFor = (ids: string[], id: string, place: number): string | null =>
  ids.filter((other) => other !== id)[place] ?? null;
