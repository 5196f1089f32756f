import type { OpenFleet } from '../../fleet/fleet.js';

export const historyRoutes = (_fleet: OpenFleet) => ({});
