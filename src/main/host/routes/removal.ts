import type { LandingFleet } from '../../landing/landing-fleet.js';
import { api } from './api.js';

const route = api.removal;

export const removalRoutes = ({ agents, removal, pullRequests }: LandingFleet) => ({
  preview: route.preview.handler(({ input }) => removal.preview(input.id)),
  remove: route.remove.handler(({ input: { id, ...options } }) => removal.remove(id, options)),
  restore: route.restore.handler(({ input }) => removal.restore(input.id, input)),
  older: route.older.handler(() => agents.olderRemoved()),
  recall: route.recall.handler(({ input }) => agents.recall(input.id)),
  landed: route.landed.handler(() => pullRequests.findMerged().then(() => removal.landed())),
  measure: route.measure.handler(({ signal }) => removal.disk.measure(signal)),
  watchDisk: route.watchDisk.handler(({ signal }) => removal.disk.watch(signal)),
});
