import { ownHost } from '../host/hosts.js';
import { openFolder } from '../projects/open-folder.js';
import { reportRefusal } from './refusals.js';
import { showHost } from './view.js';

function openLocalFolder(path: string) {
  showHost('local');
  reportRefusal(openFolder(ownHost('local'), path));
}

/** Opens what the command line asked for, now and whenever it asks again. */
export function followLaunch(): void {
  const query = new URLSearchParams(location.search);
  const folder = query.get('open');
  if (folder) openLocalFolder(folder);
  else showHost(query.get('host') === 'demo' ? 'demo' : 'local');
  window.weft?.onOpenFolder(openLocalFolder);
}
