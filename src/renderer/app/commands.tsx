import { isBusy, needsUser } from '../../shared/agent.js';
import type { Host } from '../host/hosts.js';
import { fleetOf } from '../host/use-host.js';
import { NewAgentDialog } from '../new-agent/new-agent-dialog.js';
import { chooseFolder } from '../projects/choose-folder.js';
import { agentsOnWall, nextAfter } from '../wall/order.js';
import { reportRefusal } from './refusals.js';
import { maximize, openDialog, restoreWall, showAgent, useView } from './view.js';

export function newAgent(host: Host): void {
  if (fleetOf(host).projects.length === 0) chooseFolder(host);
  else openDialog(<NewAgentDialog />);
}

/** Looks in every project, since an agent out of sight is the easiest to forget. */
export function showNextThatNeedsMe(host: Host): void {
  const { currentId } = useView.getState();
  const agents = agentsOnWall(fleetOf(host), null);
  const next = nextAfter(agents, currentId, ({ status }) => needsUser(status));
  if (next) showAgent(next);
}

export function stopAll(host: Host): void {
  for (const { id, status } of agentsOnWall(fleetOf(host), useView.getState().projectId)) {
    if (isBusy(status)) reportRefusal(host.api.agents.stop({ id }));
  }
}

export function stopCurrent(host: Host): void {
  const agent = fleetOf(host).agents[useView.getState().currentId ?? ''];
  if (agent && isBusy(agent.status)) reportRefusal(host.api.agents.stop({ id: agent.id }));
}

export function toggleMaximized(): void {
  const { currentId, isMaximized } = useView.getState();
  if (isMaximized) restoreWall();
  else if (currentId !== null) maximize(currentId);
}
