import { openLandingFleet } from '../landing/landing-fleet.js';
import { Remotes } from './remotes/remotes.js';
import { Replies } from './replies.js';
import { createRouter, type Extras } from './router.js';

export interface CoreOptions extends Pick<Extras, 'serveWeb'> {
  home: string;
  runFolder: string;
}

/** A data folder's fleet behind the API, with no way in yet. */
export interface Core {
  router: ReturnType<typeof createRouter>;
  /** The demo has neither. */
  remotes?: Remotes;
  replies?: Replies;
  hasWork(): boolean;
  close(): Promise<void>;
}

export async function openCore({ home, runFolder, serveWeb }: CoreOptions): Promise<Core> {
  const fleet = await openLandingFleet({ home, runFolder, env: process.env });
  const remotes = new Remotes(fleet);
  const replies = new Replies(fleet.store);
  await Promise.all([remotes.load(), replies.load()]).catch(async (error: unknown) => {
    await fleet.close();
    throw error;
  });
  return {
    router: createRouter(fleet, { serveWeb, remotes }),
    remotes,
    replies,
    hasWork: fleet.hasWork,
    close() {
      remotes.close();
      return fleet.close();
    },
  };
}
