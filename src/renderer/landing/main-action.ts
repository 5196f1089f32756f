import type { Agent } from '../../shared/agent.js';
import type { Fleet } from '../../shared/fleet.js';

export const mainActionOf = ({ projects }: Fleet, { projectId }: Agent) =>
  projects.find(({ id }) => id === projectId)?.settings.mainAction;
