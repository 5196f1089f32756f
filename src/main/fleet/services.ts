import type { Store } from '../store/store.js';
import type { Projects } from '../workspace/projects.js';
import type { Workspaces } from '../workspace/workspaces.js';
import type { AccountMonitor } from './account.js';
import type { Feature } from './feature.js';
import type { Pacer } from './pacer.js';
import type { Pool } from './pool.js';
import type { Preferences } from './preferences.js';
import type { Summary } from './summary.js';
import type { Timings } from './timings.js';
import type { Turnstile } from './turnstile.js';

/** What all agents of a fleet share. */
export interface Services {
  account: AccountMonitor;
  /** For the commands that Weft runs. */
  env: Promise<NodeJS.ProcessEnv>;
  /** In the order in which they prepare a turn. */
  features: Feature[];
  pacer: Pacer;
  pool: Pool;
  preferences: Preferences;
  projects: Projects;
  /** Aborts a moment into a quit, to end whatever still waits for a remote. */
  quitting: AbortSignal;
  /** Holds the host's socket and token, so no sandbox may read it. */
  runFolder: string;
  store: Store;
  summary: Summary;
  timings: Timings;
  turnstile: Turnstile;
  workspaces: Workspaces;
}
