import type { AgentAction, FleetAction } from '../app/action.js';
import { openInEditor } from '../hosts/open-in-editor.js';
import { openTerminal } from '../terminal/open-terminal.js';
import { startRun } from './start-run.js';

export const agentActions: AgentAction[] = [
  { label: 'Run', isOffered: ({ run }) => run?.ending !== null, run: startRun },
  {
    label: 'End the run',
    isOffered: ({ run }) => run?.ending === null,
    run: ({ api }, { id }) => api.run.end({ id }),
  },
  { label: 'Open terminal', run: (_host, { id }) => openTerminal(id) },
  { label: 'Open in editor', run: (host, { id }) => openInEditor(host, { id }) },
];

export const fleetActions: FleetAction[] = [];
