import { create } from 'zustand';
import type { Agent } from '../../shared/agent.js';
import { type Fleet, inWallOrder } from '../../shared/fleet.js';

/** The agents that this window has picked out to get one message. */
export const useSelection = create<{ ids: string[] }>(() => ({ ids: [] }));

export const select = (ids: string[]): void => useSelection.setState({ ids });

export const isSelected = (id: string): boolean => useSelection.getState().ids.includes(id);

export function toggleSelected(id: string): void {
  const { ids } = useSelection.getState();
  select(isSelected(id) ? ids.filter((other) => other !== id) : [...ids, id]);
}

/** Leaves out any that have been closed since, or belong to another host. */
export const selectedIn = ({ agents }: Fleet, ids = useSelection.getState().ids): Agent[] =>
  inWallOrder(ids.flatMap((id) => agents[id] ?? []).filter(({ closed }) => !closed));
