import { reportRefusal } from '../app/refusals.js';
import { useView } from '../app/view.js';
import { useFleet, useHost } from '../host/use-host.js';
import { agentsOnWall, beforeIdFor } from './order.js';

/** The tiles in view, and the way to reorder them. */
export function useOrder() {
  const { api } = useHost();
  const projectId = useView((view) => view.projectId);
  const ids = useFleet((fleet) => agentsOnWall(fleet, projectId).map(({ id }) => id));
  const move = (id: string, place: number) =>
    reportRefusal(api.agents.move({ id, beforeId: beforeIdFor(ids, id, place) }));
  return { ids, move };
}
