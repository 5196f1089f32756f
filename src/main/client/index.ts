// All that a door needs. None of it loads the host itself.
export { dataFolder, manifestPath, packageRoot, rendererFolder } from '../host/locations.js';
export { PAGE_HEADERS } from '../host/page-headers.js';
export { Client } from './client.js';
export { desktopArguments, type Destination, destinationIn, pageQuery } from './destination.js';
export { onQuitSignal } from './quit-signal.js';
