import type { OpenFleet } from '../../fleet/fleet.js';

export const removalRoutes = (_fleet: OpenFleet) => ({});
