import type { OpenFleet } from '../../fleet/fleet.js';

export const setupRoutes = (_fleet: OpenFleet) => ({});
