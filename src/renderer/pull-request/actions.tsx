import { canOpen, canUpdate, isLive } from '../../shared/pull-request.js';
import type { AgentAction, FleetAction } from '../app/action.js';
import { offerPush } from './push-dialog.js';

export const agentActions: AgentAction[] = [
  { label: 'Open PR…', isOffered: canOpen, run: (_host, agent) => offerPush(agent) },
  { label: 'Push update…', isOffered: canUpdate, run: (_host, agent) => offerPush(agent) },
  {
    label: 'Refresh pull request',
    isOffered: ({ pullRequest }) => isLive(pullRequest),
    run: ({ api }, { id }) => api.pullRequests.refresh({ id }),
  },
  {
    label: 'Stop pushing each turn',
    isOffered: ({ pullRequest }) => isLive(pullRequest) && pullRequest?.pushesTurns === true,
    run: ({ api }, { id }) => api.pullRequests.stopPushingTurns({ id }),
  },
];

export const fleetActions: FleetAction[] = [];
