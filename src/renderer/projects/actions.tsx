import { isBusy } from '../../shared/agent.js';
import type { Fleet } from '../../shared/fleet.js';
import type { AgentAction, FleetAction } from '../app/action.js';
import { useView } from '../app/view.js';
import { fleetOf } from '../host/use-host.js';
import { openProjectSettings } from './open-settings.js';

/** The project on the wall, or else that of the tile used last, or else the first. */
function projectInView({ agents, projects }: Fleet) {
  const { projectId, currentId } = useView.getState();
  return projectId ?? agents[currentId ?? '']?.projectId ?? projects[0]?.id;
}

export const agentActions: AgentAction[] = [
  {
    label: 'Run set-up again',
    isOffered: ({ branch, closed, status, setup }) =>
      branch !== null && !closed && !isBusy(status) && !setup?.isRunning,
    run: ({ api }, { id }) => api.setup.run({ id }),
  },
];

export const fleetActions: FleetAction[] = [
  {
    label: 'Project settings',
    isOffered: ({ projects }) => projects.length > 0,
    run(host) {
      const id = projectInView(fleetOf(host));
      if (id) openProjectSettings(id);
    },
  },
];
