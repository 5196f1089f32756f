import type { AgentAction, FleetAction } from '../app/action.js';
import { openDialog } from '../app/view.js';
import { tilesInView } from '../hosts/on-wall.js';
import { MessageAllDialog } from './message-all-dialog.js';
import { isSelected, select, selectedIn, toggleSelected } from './selection.js';

export const agentActions: AgentAction[] = [
  {
    label: 'Select',
    isOffered: ({ id }) => !isSelected(id),
    run: (_host, { id }) => toggleSelected(id),
  },
  {
    label: 'Deselect',
    isOffered: ({ id }) => isSelected(id),
    run: (_host, { id }) => toggleSelected(id),
  },
];

export const fleetActions: FleetAction[] = [
  {
    label: 'Select all agents',
    isOffered: () => tilesInView().length > 0,
    run: () => select(tilesInView().map(({ id }) => id)),
  },
  {
    label: 'Message the selected agents',
    isOffered: (fleet) => selectedIn(fleet).length > 0,
    run: () => openDialog(<MessageAllDialog />),
  },
  {
    label: 'Clear the selection',
    isOffered: (fleet) => selectedIn(fleet).length > 0,
    run: () => select([]),
  },
  {
    label: 'Try again despite the usage limit',
    isOffered: ({ account }) => account.pausedUntil !== null,
    run: ({ api }) => api.account.resume(),
  },
  {
    label: 'Stay stopped after the usage limit resets',
    isOffered: ({ account }) => account.pausedUntil !== null,
    run: ({ api }) => api.account.stayStopped(),
  },
];
