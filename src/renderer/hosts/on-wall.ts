import { useStore } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { Agent } from '../../shared/agent.js';
import { openAgents } from '../../shared/attention.js';
import type { HostId } from '../../shared/bridge.js';
import { closeDialog, showAgent, showProject, useView } from '../app/view.js';
import { anyFleet, type Host, isLinked, isLoaded, ownHost, remoteHosts } from '../host/hosts.js';
import { fleetOf } from '../host/use-host.js';
import { agentsOnWall } from '../wall/order.js';

/** The local host or the demo, whichever this window shows. */
export const homeHost = (): Host => ownHost(useView.getState().homeId);

/** The home host and then the remote ones, which the demo has none of. */
export function everyHost(): Host[] {
  const home = homeHost();
  return home.id === 'demo' ? [home] : [home, ...remoteHosts()];
}

/** Those whose fleet can be read. One whose link is down has its last known fleet. */
export const loadedHosts = (): Host[] => everyHost().filter(isLoaded);

export const findHost = (id: HostId | null): Host | undefined =>
  loadedHosts().find((host) => host.id === id);

const ownerOf = (agentId: string | null) =>
  loadedHosts().find((host) => Object.hasOwn(fleetOf(host).agents, agentId ?? ''));

/** Where two hosts list one id, it is the first's, so no remote host can pose as the local one. */
export const hostOfAgent = (agentId: string): Host => ownerOf(agentId) ?? homeHost();

/** The host of the project on the wall, or else that of the tile used last. */
export function hostInView(): Host {
  const { chosenHostId, currentId, projectId, screen } = useView.getState();
  const chosen = projectId !== null || screen === 'history' ? findHost(chosenHostId) : undefined;
  return chosen ?? ownerOf(currentId) ?? homeHost();
}

/** Goes to an agent from a place that lists those of every host. */
export const goToAgent = (agent: Pick<Agent, 'id' | 'projectId'>): void =>
  showAgent(agent, hostOfAgent(agent.id).id);

const isGone = (id: HostId | null) => id !== null && !everyHost().some((host) => host.id === id);

/** Leaves whatever was shown of a host that has been removed. */
export function leaveRemovedHosts(): void {
  const { chosenHostId, dialog, dialogHostId } = useView.getState();
  if (isGone(chosenHostId)) showProject(null);
  if (dialog && isGone(dialogHostId)) closeDialog();
}

export const agentsOf = (host: Host, pick = openAgents): Agent[] =>
  pick(fleetOf(host)).filter(({ id }) => ownerOf(id) === host);

export const everyOpenAgent = (): Agent[] => loadedHosts().flatMap((host) => agentsOf(host));

/** Whether what is known of an agent is true now. */
export const isInReach = ({ id }: Agent): boolean => isLinked(hostOfAgent(id));

/** The hosts that have tiles in view: all of them, unless one project is shown. */
export const hostsInView = (): Host[] =>
  useView.getState().projectId === null ? loadedHosts() : [hostInView()];

export const tilesInView = (): Agent[] =>
  hostsInView().flatMap((host) =>
    agentsOf(host, (fleet) => agentsOnWall(fleet, useView.getState().projectId)),
  );

export const projectCount = (): number =>
  loadedHosts().reduce((sum, host) => sum + fleetOf(host).projects.length, 0);

/** Like `useFleet`, for what is read across hosts with the functions above. */
export function useHosts<Selection>(select: () => Selection): Selection {
  const selectOnce = useShallow(select);
  useView(selectOnce);
  return useStore(anyFleet, selectOnce);
}
