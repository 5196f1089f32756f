import type { OpenFleet } from '../../fleet/fleet.js';
import { api } from './api.js';

export const runRoutes = (_fleet: OpenFleet) => ({
  openInEditor: api.run.openInEditor.handler(() => {
    throw new Error('No editor was found.');
  }),
});
