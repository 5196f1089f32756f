import type { OpenFleet } from '../../fleet/fleet.js';

export const composerRoutes = (_fleet: OpenFleet) => ({});
