import type { OpenFleet } from '../../fleet/fleet.js';
import { api, withRefusals } from './api.js';

export const timelineRoutes = ({ agents }: OpenFleet) => ({
  watch: api.timeline.watch.handler(({ input, signal }) =>
    withRefusals(agents.get(input.id).conversation.feed.watch(signal)),
  ),
  older: api.timeline.older.handler(({ input }) =>
    agents.get(input.id).conversation.page(input.cursor),
  ),
});
