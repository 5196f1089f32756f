import { isBusy } from '../../shared/agent.js';
import { holds } from '../../shared/check.js';
import type { AgentAction, FleetAction } from '../app/action.js';
import { openPane } from '../pane/pane-state.js';
import { checkCommandOf } from './use-check-command.js';

export const agentActions: AgentAction[] = [
  {
    label: 'Run the check',
    isOffered: (agent, fleet) =>
      checkCommandOf(agent, fleet) !== undefined && !isBusy(agent.status) && !agent.check?.isBusy,
    run: ({ api }, { id, check }) => api.checks.start({ id, again: holds(check) }),
  },
  {
    label: 'Cancel the check',
    isOffered: ({ check }) => check?.isBusy === true,
    run: ({ api }, { id }) => api.checks.cancel({ id }),
  },
  {
    label: 'Ask to fix the check',
    isOffered: ({ check, status }) => check?.status === 'failed' && !isBusy(status),
    run: ({ api }, { id }) => api.checks.askToFix({ id }),
  },
  {
    label: 'Show the check',
    isOffered: ({ check }) => check !== null,
    run: (_host, { id }) => openPane(id, 'check'),
  },
];

export const fleetActions: FleetAction[] = [];
