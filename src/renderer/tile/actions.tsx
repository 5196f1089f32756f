import { isBusy } from '../../shared/agent.js';
import type { Fleet } from '../../shared/fleet.js';
import type { AgentAction } from '../app/action.js';
import { openDialog, openTile, restoreWall, useView } from '../app/view.js';
import { fleetOf } from '../host/use-host.js';
import { RenameDialog } from '../ui/rename-dialog.js';
import { agentsOnWall, beforeIdFor } from '../wall/order.js';

const idsInView = (fleet: Fleet) =>
  agentsOnWall(fleet, useView.getState().projectId).map(({ id }) => id);

const move = (label: string, step: number): AgentAction => ({
  label,
  isOffered({ id }, fleet) {
    const ids = idsInView(fleet);
    return ids.includes(id) && ids[ids.indexOf(id) + step] !== undefined;
  },
  run(host, { id }) {
    const ids = idsInView(fleetOf(host));
    return host.api.agents.move({ id, beforeId: beforeIdFor(ids, id, ids.indexOf(id) + step) });
  },
});

export const arranging: AgentAction[] = [
  {
    label: 'Maximize or restore',
    keys: 'Mod+E',
    run(_host, agent) {
      const { screen, isMaximized, currentId } = useView.getState();
      if (screen === 'wall' && isMaximized && currentId === agent.id) restoreWall();
      else openTile(agent);
    },
  },
  {
    label: 'Rename',
    run({ api }, { id, title }) {
      const rename = (typed: string) => api.agents.rename({ id, title: typed });
      openDialog(<RenameDialog noun="agent" title={title} rename={rename} />);
    },
  },
  move('Move earlier', -1),
  move('Move later', 1),
];

const close: AgentAction['run'] = ({ api }, { id }) => api.agents.close({ id });

export const ending: AgentAction[] = [
  {
    label: 'Stop',
    keys: 'Mod+.',
    isOffered: ({ status }) => isBusy(status),
    run: ({ api }, { id }) => api.agents.stop({ id }),
  },
  { label: 'Stop and close', isOffered: ({ status }) => isBusy(status), run: close },
  { label: 'Close', isOffered: ({ status }) => !isBusy(status), run: close },
];
