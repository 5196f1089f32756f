import type { AgentAction, FleetAction } from '../app/action.js';
import { forkAgent } from './fork.js';
import { copyCliCommand } from './hand-over.js';

export const agentActions: AgentAction[] = [
  { label: 'Fork…', run: forkAgent },
  {
    label: 'Copy the Codex CLI command',
    isOffered: ({ removed }) => !removed,
    run: (host, { id }) => copyCliCommand(host, { agentId: id }),
  },
];

export const fleetActions: FleetAction[] = [];
