import type { AgentAction, FleetAction } from '../app/action.js';
import { compareAttempts } from './compare.js';
import { attemptsIn } from './group.js';

export const agentActions: AgentAction[] = [
  {
    label: 'Compare attempts',
    isOffered: ({ attemptGroup }, fleet) => attemptsIn(fleet, attemptGroup).length > 1,
    run: (_host, agent) => compareAttempts(agent),
  },
];

export const fleetActions: FleetAction[] = [];
