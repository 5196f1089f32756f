import type { LandingFleet } from '../../landing/landing-fleet.js';

export const checksRoutes = (_fleet: LandingFleet) => ({});
