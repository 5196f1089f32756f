import type { AgentAction, FleetAction } from '../app/action.js';
import { openDialog } from '../app/view.js';
import { DiskDialog } from './disk-dialog.js';
import { RemoveDialog } from './remove-dialog.js';
import { RemoveLandedDialog } from './remove-landed-dialog.js';

export const agentActions: AgentAction[] = [
  {
    label: 'Remove…',
    isOffered: ({ removed }) => !removed,
    run: (_host, agent) => openDialog(<RemoveDialog agent={agent} />),
  },
];

export const fleetActions: FleetAction[] = [
  { label: 'Disk use', run: () => openDialog(<DiskDialog />) },
  { label: 'Remove landed', run: () => openDialog(<RemoveLandedDialog />) },
];
