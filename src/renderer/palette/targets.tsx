import { go } from 'fuzzysort';
import { ChevronRight, Folder, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Agent } from '../../shared/agent.js';
import { inWallOrder } from '../../shared/fleet.js';
import { type Catalog, type Offer, offeredIn } from '../app/action.js';
import { currentAgent } from '../app/commands.js';
import { reportRefusal } from '../app/refusals.js';
import { showAgent, showProject } from '../app/view.js';
import { type Host, isLinked } from '../host/hosts.js';
import { fleetOf } from '../host/use-host.js';
import { agentsOf, loadedHosts } from '../hosts/on-wall.js';
import { chooseFolder } from '../projects/choose-folder.js';
import { shownStatus, StatusIcon } from '../tile/status.js';

/** Something that the palette leads to. */
export interface Target {
  id: string;
  icon: ReactNode;
  label: string;
  detail: string;
  keys?: string;
  /** It is listed only when searched for, and then below an equal match. */
  isMinor?: boolean;
  run: () => void;
}

const MOST_SHOWN = 50;
const LEAST_SCORE = 0.25;
const MINOR_WEIGHT = 0.7;

const actionTarget = ({ label, keys, run }: Offer, agent?: Agent): Target => ({
  id: `${label} ${agent?.id}`,
  icon: <ChevronRight />,
  label,
  detail: agent?.title ?? '',
  keys,
  run,
});

function agentTarget(host: Host, agent: Agent): Target {
  const show = () => showAgent(agent, host.id);
  const reopen = () => host.api.agents.reopen({ id: agent.id }).then(show);
  return {
    id: agent.id,
    icon: isLinked(host) ? <StatusIcon status={shownStatus(agent)} /> : <Unplug />,
    label: agent.title,
    detail: agent.closed ? 'Closed agent' : (agent.branch ?? 'Agent'),
    isMinor: agent.closed,
    run: () => (agent.closed ? reportRefusal(reopen()) : show()),
  };
}

const markedFor =
  ({ remoteName }: Host) =>
  (target: Target): Target =>
    remoteName === null ? target : { ...target, detail: `${target.detail} on ${remoteName}` };

const agentsIn = (host: Host) =>
  agentsOf(host, ({ agents }) => inWallOrder(Object.values(agents))).filter(
    ({ removed }) => !removed,
  );

function placesOf(host: Host): Target[] {
  const open = { id: host.id, icon: <ChevronRight />, label: 'Open a folder', detail: '' };
  return [
    ...agentsIn(host).map((agent) => agentTarget(host, agent)),
    ...fleetOf(host).projects.map(({ id, name }) => ({
      id: `${host.id} ${id}`,
      icon: <Folder />,
      label: name,
      detail: 'Project',
      run: () => showProject(id, host.id),
    })),
    ...(host.remoteName === null ? [] : [{ ...open, run: () => chooseFolder(host) }]),
  ];
}

/** Every action, and every host's agents and projects, as they are at this moment. */
export function targetsOf(inView: Host, catalog: Catalog): Target[] {
  const current = currentAgent(inView);
  const actionsOf = (host: Host, agent: Agent) =>
    offeredIn(catalog.forAgent(host, agent))
      .map((offer) => actionTarget(offer, agent))
      .map(markedFor(host));
  return [
    ...offeredIn(catalog.forFleet(inView)).map((offer) => actionTarget(offer)),
    ...(current ? actionsOf(inView, current) : []),
    ...loadedHosts().flatMap((host) => placesOf(host).map(markedFor(host))),
    ...loadedHosts()
      .flatMap((host) =>
        agentsIn(host)
          .filter((agent) => agent !== current && !agent.closed)
          .flatMap((agent) => actionsOf(host, agent)),
      )
      .map((target) => Object.assign(target, { keys: undefined, isMinor: true })),
  ];
}

/** Best first. Words may match the label and the detail between them, as in "stop login". */
export function matchTargets(targets: Target[], query: string): Target[] {
  if (query === '') return targets.filter(({ isMinor }) => !isMinor).slice(0, MOST_SHOWN);
  return go(query, targets, {
    keys: ['label', 'detail'],
    limit: MOST_SHOWN,
    threshold: LEAST_SCORE,
    scoreFn({ score, obj, 0: inLabel }) {
      // A title alone means the agent, and not each of its actions.
      if (!inLabel?.score && obj.isMinor) return 0;
      return score * (inLabel?.score ? 1 : MINOR_WEIGHT) * (obj.isMinor ? MINOR_WEIGHT : 1);
    },
  }).map(({ obj }) => obj);
}
