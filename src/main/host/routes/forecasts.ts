import type { LandingFleet } from '../../landing/landing-fleet.js';

export const forecastsRoutes = (_fleet: LandingFleet) => ({});
