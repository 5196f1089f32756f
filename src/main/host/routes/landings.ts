import type { LandingFleet } from '../../landing/landing-fleet.js';
import { api } from './api.js';

const route = api.landings;

export const landingsRoutes = ({ landings }: LandingFleet) => ({
  preview: route.preview.handler(({ input }) => landings.preview(input.id)),
  land: route.land.handler(({ input: { id, ...request } }) => landings.land(id, request)),
  cancel: route.cancel.handler(({ input }) => landings.cancel(input.id)),
  handBack: route.handBack.handler(({ input }) => landings.handBack(input.id)),
  output: route.output.handler(({ input }) => landings.outputOf(input.id)),
  undo: route.undo.handler(({ input }) => landings.undo(input.id)),
});
