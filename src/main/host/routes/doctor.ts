import type { OpenFleet } from '../../fleet/fleet.js';

export const doctorRoutes = (_fleet: OpenFleet) => ({});
