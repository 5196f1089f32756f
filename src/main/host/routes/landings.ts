import type { LandingFleet } from '../../landing/landing-fleet.js';

export const landingsRoutes = (_fleet: LandingFleet) => ({});
