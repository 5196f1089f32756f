import { closeDialog, openDialog, showProject } from '../app/view.js';
import type { Host } from '../host/hosts.js';
import { TrustDialog } from './trust-dialog.js';

/** Shows the folder's project, asking for trust first if it is new. */
export async function openFolder({ api, id }: Host, path: string): Promise<void> {
  const { projectId, ...folder } = await api.projects.inspect({ path });
  if (projectId === null) return openDialog(<TrustDialog folder={folder} />, id);
  closeDialog();
  showProject(projectId, id);
}
