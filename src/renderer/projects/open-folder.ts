import { reportRefusal } from '../app/refusals.js';
import { closeDialog, openDialog, showProject } from '../app/view.js';
import type { Host } from '../host/hosts.js';

/** Shows the folder's project, asking for trust first if it is new. */
export async function openFolder({ api }: Host, path: string): Promise<void> {
  const { projectId, ...folder } = await api.projects.inspect({ path });
  if (projectId === null) return openDialog({ kind: 'trust', folder });
  closeDialog();
  showProject(projectId);
}

/** A browser has no picker that gives a path, so there the path is typed. */
export function chooseFolder(host: Host): void {
  if (!window.weft) return openDialog({ kind: 'folder-path' });
  reportRefusal(
    window.weft.pickFolder().then((path) => (path === null ? undefined : openFolder(host, path))),
  );
}
