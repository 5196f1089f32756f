import type { OpenFleet } from '../../fleet/fleet.js';
import { api } from './api.js';

const route = api.removal;

export const removalRoutes = ({ removal }: OpenFleet) => ({
  preview: route.preview.handler(({ input }) => removal.preview(input.id)),
  remove: route.remove.handler(({ input: { id, ...options } }) => removal.remove(id, options)),
  restore: route.restore.handler(({ input }) => removal.restore(input.id, input)),
  landed: route.landed.handler(() => removal.landed()),
  measure: route.measure.handler(({ signal }) => removal.disk.measure(signal)),
  watchDisk: route.watchDisk.handler(({ signal }) => removal.disk.watch(signal)),
});
