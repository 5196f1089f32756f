import type { Agents } from '../agents.js';
import type { Feature } from '../feature.js';
import type { Services } from '../services.js';
import type { Setup } from '../setup/setup.js';

export class Runs implements Feature {
  constructor(_services: Services, _peers: { agents: Agents; setup: Setup }) {}

  adopt(): void {}
}
