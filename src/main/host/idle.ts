import type { ApiServer } from './api-server.js';

/** Long enough for the next command of a script to find the host still there. */
export const LINGER_MS = 3000;

/** Calls `onIdle` once there is no client and no work. No timer runs while a client is attached. */
export function whenIdle(api: ApiServer, hasWork: () => boolean, onIdle: () => void): void {
  const timer = setTimeout(() => {
    if (api.hasClients) return;
    if (hasWork()) timer.refresh();
    else onIdle();
  }, LINGER_MS).unref();
  api.on('left', () => timer.refresh());
}
