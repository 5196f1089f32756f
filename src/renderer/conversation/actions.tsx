import type { AgentAction, FleetAction } from '../app/action.js';
import { openFind } from './find-state.js';

export const agentActions: AgentAction[] = [
  { label: 'Find in the conversation', keys: 'Mod+F', run: (_host, { id }) => openFind(id) },
];

export const fleetActions: FleetAction[] = [];
