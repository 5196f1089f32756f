import type { LandingFleet } from '../../landing/landing-fleet.js';
import { api } from './api.js';

export const forecastsRoutes = ({ forecasts }: LandingFleet) => ({
  lines: api.forecasts.lines.handler(({ input }) => forecasts.lines(input.id, input.otherId)),
});
