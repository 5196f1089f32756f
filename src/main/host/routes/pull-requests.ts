import type { LandingFleet } from '../../landing/landing-fleet.js';

export const pullRequestsRoutes = (_fleet: LandingFleet) => ({});
