import { canLand } from '../../shared/landing.js';
import type { AgentAction, FleetAction } from '../app/action.js';
import { LAND_ALL } from './land-all.js';
import { offerLanding } from './land-dialog.js';

export const agentActions: AgentAction[] = [
  {
    label: 'Land…',
    keys: 'Mod+Shift+L',
    isOffered: canLand,
    run: (_host, agent) => offerLanding(agent),
  },
  {
    label: 'Undo landing',
    isOffered: ({ landing }) => landing?.status === 'landed' && landing.canUndo,
    run: ({ api }, { id }) => api.landings.undo({ id }),
  },
];

export const fleetActions: FleetAction[] = [LAND_ALL];
