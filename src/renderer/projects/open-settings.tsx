import type { HostId } from '../../shared/bridge.js';
import type { CommandsView } from '../../shared/setup.js';
import { openDialog } from '../app/view.js';
import { onDemand } from '../ui/on-demand.js';

const ProjectSettingsDialog = onDemand(() => import('./settings-dialog.js'));

export const openProjectSettings = (projectId: string, hostId?: HostId): void =>
  openDialog(<ProjectSettingsDialog projectId={projectId} />, hostId);

/** Whether there are commands that will not run until the user has looked at them. */
export function awaitsUser({ source, commands, unconfirmed, fault }: CommandsView): boolean {
  if (source !== 'proposal') return unconfirmed.length > 0 || fault !== null;
  return commands.setup !== undefined || commands.copy.length > 0;
}
