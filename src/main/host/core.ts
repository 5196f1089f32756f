import { openLandingFleet } from '../landing/landing-fleet.js';
import { createRouter, type Extras } from './router.js';

export interface CoreOptions extends Pick<Extras, 'serveWeb'> {
  home: string;
  runFolder: string;
}

/** A data folder's fleet behind the API, with no way in yet. */
export interface Core {
  router: ReturnType<typeof createRouter>;
  hasWork(): boolean;
  close(): Promise<void>;
}

export async function openCore({ home, runFolder, serveWeb }: CoreOptions): Promise<Core> {
  const fleet = await openLandingFleet({ home, runFolder, env: process.env });
  return {
    router: createRouter(fleet, { serveWeb }),
    hasWork: fleet.hasWork,
    close: () => fleet.close(),
  };
}
