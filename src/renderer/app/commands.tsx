import { type Agent, isBusy } from '../../shared/agent.js';
import { waitsForUser } from '../../shared/attention.js';
import type { Host } from '../host/hosts.js';
import { fleetOf } from '../host/use-host.js';
import { canStartAgents } from '../hosts/host-field.js';
import {
  everyOpenAgent,
  goToAgent,
  homeHost,
  hostInView,
  hostOfAgent,
  isInReach,
  loadedHosts,
  tilesInView,
} from '../hosts/on-wall.js';
import { waitingInOrder } from '../inbox/entries.js';
import { NewAgentDialog } from '../new-agent/new-agent-dialog.js';
import { ALLOW_NOTIFICATIONS } from '../notifications/permission.js';
import { chooseFolder } from '../projects/choose-folder.js';
import { SettingsDialog } from '../settings/settings-dialog.js';
import { nextAfter } from '../wall/order.js';
import type { FleetAction } from './action.js';
import { openDialog, showHost, showInInbox, showProject, showScreen, useView } from './view.js';

export function newAgent(): void {
  const host = [hostInView(), ...loadedHosts()].find(canStartAgents) ?? homeHost();
  if (fleetOf(host).projects.length === 0) chooseFolder(host);
  else openDialog(<NewAgentDialog />, host.id);
}

/** The agent of the tile that was used last, as long as that tile is in sight. */
export function currentAgent(host: Host): Agent | undefined {
  const { screen, currentId } = useView.getState();
  const agent = screen === 'wall' ? fleetOf(host).agents[currentId ?? ''] : undefined;
  return agent?.closed ? undefined : agent;
}

function showNextOf(agents: Agent[]) {
  const next = nextAfter(agents, useView.getState().currentId);
  if (next) goToAgent(next);
}

const busyInView = () =>
  tilesInView().filter(({ status, check }) => isBusy(status) || check?.isBusy);

const reachableAgents = () => everyOpenAgent().filter(isInReach);

export const NEW_AGENT: FleetAction = {
  label: 'New agent',
  // A browser keeps N for its own new window.
  keys: window.weft ? 'Mod+N' : 'Mod+I',
  run: newAgent,
};

export const STOP_ALL: FleetAction = {
  label: 'Stop all',
  isOffered: () => busyInView().length > 0,
  run: () => Promise.all(busyInView().map(({ id }) => hostOfAgent(id).api.agents.stop({ id }))),
};

/** Looks in every project, since an agent out of sight is the easiest to forget. */
export const NEXT_THAT_NEEDS_ME: FleetAction = {
  label: 'Next that needs me',
  keys: 'Mod+J',
  isOffered: () => reachableAgents().some(waitsForUser),
  run: () => showNextOf(waitingInOrder(reachableAgents(), hostOfAgent)),
};

export const fleetActions: FleetAction[] = [
  NEW_AGENT,
  {
    label: 'Open a folder',
    keys: 'Mod+O',
    isOffered: ({ demo }) => !demo,
    run: () => chooseFolder(homeHost()),
  },
  STOP_ALL,
  { label: 'Settings', keys: 'Mod+,', run: () => openDialog(<SettingsDialog />, homeHost().id) },
  ALLOW_NOTIFICATIONS,
  { label: 'Try the demo', isOffered: ({ demo }) => !demo, run: () => showHost('demo') },
  { label: 'Replay the demo', isOffered: ({ demo }) => demo, run: ({ api }) => api.demo.replay() },
  { label: 'Leave the demo', isOffered: ({ demo }) => demo, run: () => showHost('local') },
];

export const goActions: FleetAction[] = [
  { label: 'Needs you', keys: 'Mod+U', run: () => showInInbox(null) },
  NEXT_THAT_NEEDS_ME,
  { label: 'Next tile', keys: 'Mod+]', run: () => showNextOf(tilesInView()) },
  { label: 'Previous tile', keys: 'Mod+[', run: () => showNextOf(tilesInView().toReversed()) },
  { label: 'All projects', run: () => showProject(null) },
  { label: 'History', keys: 'Mod+Shift+H', run: () => showScreen('history') },
];
