import type { Feature } from '../../fleet/feature.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import type { Landings } from '../queue/landings.js';

export class PullRequests implements Feature {
  constructor(_fleet: OpenFleet, _landings: Landings) {}

  adopt(): void {}
}
