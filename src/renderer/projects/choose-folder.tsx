import { reportRefusal } from '../app/refusals.js';
import { openDialog } from '../app/view.js';
import type { Host } from '../host/hosts.js';
import { FolderPathDialog } from './folder-path-dialog.js';
import { openFolder } from './open-folder.js';

/** No picker gives a path in a browser, or on another machine, so there the path is typed. */
export function chooseFolder(host: Host): void {
  if (!window.weft || host.remoteName !== null) return openDialog(<FolderPathDialog />, host.id);
  reportRefusal(
    window.weft.pickFolder().then((path) => (path === null ? undefined : openFolder(host, path))),
  );
}
