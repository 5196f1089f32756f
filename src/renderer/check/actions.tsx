import type { AgentAction, FleetAction } from '../app/action.js';

export const agentActions: AgentAction[] = [];

export const fleetActions: FleetAction[] = [];
