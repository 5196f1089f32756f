import type { Remotes } from '../remotes/remotes.js';
import { api } from './api.js';

const route = api.remotes;

export function remotesRoutes(remotes: Remotes | undefined) {
  function list() {
    if (!remotes) throw new Error('The demo has no remote hosts.');
    return remotes;
  }
  return {
    add: route.add.handler(async ({ input }) => ({
      id: await list().add(input.name, input.command),
    })),
    change: route.change.handler(({ input }) => list().change(input.id, input.command)),
    remove: route.remove.handler(({ input }) => list().remove(input.id)),
    retry: route.retry.handler(({ input }) => list().routeTo(input.id).retryNow()),
  };
}
