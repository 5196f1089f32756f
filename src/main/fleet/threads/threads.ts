import type { Agents } from '../agents.js';
import type { Feature } from '../feature.js';
import type { Services } from '../services.js';
import type { Review } from '../review/review.js';

export class Threads implements Feature {
  constructor(_services: Services, _peers: { agents: Agents; review: Review }) {}

  adopt(): void {}
}
