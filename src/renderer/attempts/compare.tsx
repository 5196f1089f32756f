import type { Agent } from '../../shared/agent.js';
import { openDialog } from '../app/view.js';
import { onDemand } from '../ui/on-demand.js';

const AttemptsDialog = onDemand(() => import('./attempts-dialog.js'));

export const compareAttempts = ({ attemptGroup }: Agent): void =>
  openDialog(<AttemptsDialog group={attemptGroup} />);
