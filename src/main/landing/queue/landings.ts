import type { Feature } from '../../fleet/feature.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import type { Checks } from '../check/checks.js';

export class Landings implements Feature {
  constructor(_fleet: OpenFleet, _checks: Checks) {}

  adopt(): void {}
}
