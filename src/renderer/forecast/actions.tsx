import type { AgentAction, FleetAction } from '../app/action.js';
import { showConflicts } from './conflicts-dialog.js';

export const agentActions: AgentAction[] = [
  {
    label: 'See conflicting lines',
    isOffered: ({ forecast }) => Boolean(forecast?.conflicts.length),
    run: (_host, { id }) => showConflicts(id),
  },
];

export const fleetActions: FleetAction[] = [];
