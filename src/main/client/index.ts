// All that a door needs. None of it loads the host itself.
export {
  dataFolder,
  manifestPath,
  packageRoot,
  readManifest,
  rendererFolder,
} from '../host/locations.js';
export type { Channel } from '../host/channel.js';
export { PAGE_HEADERS } from '../host/page-headers.js';
export { BACKGROUND_HOST_COMMAND, runBackgroundHost } from './background-host.js';
export { Client } from './client.js';
export { desktopArguments, type Destination, destinationIn, pageQuery } from './destination.js';
export { apiOver } from './dial.js';
export { joinHost } from './join-host.js';
export { onQuitSignal } from './quit-signal.js';
