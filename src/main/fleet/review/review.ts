import type { Agents } from '../agents.js';
import type { Feature } from '../feature.js';
import type { Services } from '../services.js';

export class Review implements Feature {
  constructor(_services: Services, _peers: { agents: Agents }) {}

  adopt(): void {}
}
