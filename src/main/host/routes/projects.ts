import type { OpenFleet } from '../../fleet/fleet.js';
import { api } from './api.js';

export const projectsRoutes = ({ projects }: OpenFleet) => ({
  inspect: api.projects.inspect.handler(({ input }) => projects.inspect(input.path)),
  trust: api.projects.trust.handler(({ input }) => projects.trust(input.path)),
});
