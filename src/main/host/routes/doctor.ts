import { examine } from '../../fleet/doctor.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { api } from './api.js';

export const doctorRoutes = (fleet: OpenFleet) => ({
  examine: api.doctor.examine.handler(() => examine(fleet)),
});
