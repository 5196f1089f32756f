import type { OpenFleet } from '../../fleet/fleet.js';

export const reviewRoutes = (_fleet: OpenFleet) => ({});
