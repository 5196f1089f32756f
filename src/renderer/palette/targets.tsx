import { go } from 'fuzzysort';
import { ChevronRight, Folder } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Agent } from '../../shared/agent.js';
import { inWallOrder } from '../../shared/fleet.js';
import { type Catalog, type Offer, offeredIn } from '../app/action.js';
import { currentAgent } from '../app/commands.js';
import { reportRefusal } from '../app/refusals.js';
import { showAgent, showProject } from '../app/view.js';
import type { Host } from '../host/hosts.js';
import { fleetOf } from '../host/use-host.js';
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

function agentTarget({ api }: Host, agent: Agent): Target {
  const reopen = () => api.agents.reopen({ id: agent.id }).then(() => showAgent(agent));
  return {
    id: agent.id,
    icon: <StatusIcon status={shownStatus(agent)} />,
    label: agent.title,
    detail: agent.closed ? 'Closed agent' : (agent.branch ?? 'Agent'),
    isMinor: agent.closed,
    run: () => (agent.closed ? reportRefusal(reopen()) : showAgent(agent)),
  };
}

/** Every action, agent and project, as they are at this moment. */
export function targetsOf(host: Host, catalog: Catalog): Target[] {
  const fleet = fleetOf(host);
  const agents = inWallOrder(Object.values(fleet.agents)).filter(({ removed }) => !removed);
  const current = currentAgent(host);
  const actionsOf = (agent: Agent) =>
    offeredIn(catalog.forAgent(host, agent)).map((offer) => actionTarget(offer, agent));
  return [
    ...offeredIn(catalog.forFleet(host)).map((offer) => actionTarget(offer)),
    ...(current ? actionsOf(current) : []),
    ...agents.map((agent) => agentTarget(host, agent)),
    ...fleet.projects.map(({ id, name }) => ({
      id,
      icon: <Folder />,
      label: name,
      detail: 'Project',
      run: () => showProject(id),
    })),
    ...agents
      .filter((agent) => agent !== current && !agent.closed)
      .flatMap(actionsOf)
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
