import type { OpenFleet } from '../../fleet/fleet.js';
import { api, withRefusals } from './api.js';

export function timelineRoutes({ agents }: OpenFleet) {
  function conversationOf({ id, subAgent }: { id: string; subAgent?: string }) {
    const { conversation } = agents.get(id);
    return subAgent === undefined ? conversation : conversation.subAgent(subAgent);
  }

  return {
    watch: api.timeline.watch.handler(({ input, signal }) =>
      withRefusals(conversationOf(input).feed.watch(signal)),
    ),
    older: api.timeline.older.handler(({ input }) =>
      conversationOf(input).page(input.cursor, input.limit),
    ),
    image: api.timeline.image.handler(({ input }) => conversationOf(input).image(input.path)),
  };
}
