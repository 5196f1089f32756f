import { reportRefusal } from '../app/refusals.js';
import { openDialog } from '../app/view.js';
import type { Host } from '../host/hosts.js';
import { FolderPathDialog } from './folder-path-dialog.js';
import { openFolder } from './open-folder.js';

/** A browser has no picker that gives a path, so there the path is typed. */
export function chooseFolder(host: Host): void {
  if (!window.weft) return openDialog(<FolderPathDialog />);
  reportRefusal(
    window.weft.pickFolder().then((path) => (path === null ? undefined : openFolder(host, path))),
  );
}
