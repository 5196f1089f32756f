import { nameSome } from '../../shared/words.js';
import type { AgentAction, FleetAction } from '../app/action.js';
import type { Host } from '../host/hosts.js';
import { openPane } from '../pane/pane-state.js';

export async function undoRewind({ api }: Host, { id }: { id: string }): Promise<void> {
  const { kept } = await api.review.undoRewind({ id });
  if (kept.length === 0) return;
  throw new Error(`The rewind was undone, except in files edited since: ${nameSome(kept)}.`);
}

export const agentActions: AgentAction[] = [
  {
    label: 'Show changes',
    keys: 'Mod+D',
    isOffered: ({ closed }) => !closed,
    run: (_host, { id }) => openPane(id, 'changes'),
  },
  { label: 'Undo rewind', isOffered: ({ rewound }) => rewound !== null, run: undoRewind },
];

export const fleetActions: FleetAction[] = [];
