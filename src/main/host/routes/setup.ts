import type { OpenFleet } from '../../fleet/fleet.js';
import { api } from './api.js';

const route = api.setup;

export const setupRoutes = ({ agents, setup }: OpenFleet) => ({
  run: route.run.handler(({ input }) => setup.runNow(agents.get(input.id))),
  skip: route.skip.handler(({ input }) => setup.skip(agents.get(input.id))),
  confirmation: route.confirmation.handler(({ input }) =>
    setup.confirmationFor(agents.get(input.id)),
  ),
  confirmCodex: route.confirmCodex.handler(({ input }) =>
    setup.confirmCodex(agents.get(input.id), input.digest),
  ),
});
