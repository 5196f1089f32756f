import type { OpenFleet } from '../../fleet/fleet.js';

export const codexSettingsRoutes = (_fleet: OpenFleet) => ({});
