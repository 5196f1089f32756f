import type { Tracker } from '../../workspace/checkpoints/tracker.js';
import type { ManagedAgent } from '../agent.js';
import type { Services } from '../services.js';
import type { Notes } from './notes.js';

/** An agent, with all that review keeps of it. */
export interface Subject {
  agent: ManagedAgent;
  tracker: Tracker;
  notes: Notes;
  services: Services;
}

/** Runs work on an agent's files while no turn can. */
export const whileStill = <T>({ agent, tracker }: Subject, work: () => Promise<T>): Promise<T> =>
  agent.whileAtRest(() =>
    tracker.inOrder(() => {
      if (!tracker.isGone) return work();
      throw new Error('The agent’s workspace is gone. Restore it first.');
    }),
  );
