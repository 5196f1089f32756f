import { reportRefusal } from '../app/refusals.js';
import { hostOfAgent, tilesInView, useHosts } from '../hosts/on-wall.js';
import { beforeIdFor } from './order.js';

/** The tiles in view, and the way to reorder them. Each host's tiles stay together. */
export function useOrder() {
  const ids = useHosts(() => tilesInView().map(({ id }) => id));
  function move(id: string, place: number) {
    const host = hostOfAgent(id);
    const own = ids.filter((other) => hostOfAgent(other) === host);
    const ownPlace = Math.max(place - ids.findIndex((other) => other === own[0]), 0);
    reportRefusal(host.api.agents.move({ id, beforeId: beforeIdFor(own, id, ownPlace) }));
  }
  return { ids, move };
}
