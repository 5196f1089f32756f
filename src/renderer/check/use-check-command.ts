import type { Agent } from '../../shared/agent.js';
import type { Fleet } from '../../shared/fleet.js';
import { useFleet } from '../host/use-host.js';

export const checkCommandOf = ({ projectId }: Agent, { projects }: Fleet): string | undefined =>
  projects.find(({ id }) => id === projectId)?.confirmed?.commands.check;

/** The command that the agent's status speaks of. */
export function useCheckCommand(agent: Agent): string | undefined {
  const confirmed = useFleet((fleet) => checkCommandOf(agent, fleet));
  return confirmed ?? agent.check?.receipt?.command;
}
