import type { Feature } from '../../fleet/feature.js';
import type { OpenFleet } from '../../fleet/fleet.js';

export class Forecasts implements Feature {
  constructor(_fleet: OpenFleet) {}

  adopt(): void {}
}
