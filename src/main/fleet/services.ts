import type { Store } from '../store/store.js';
import type { Projects } from '../workspace/projects.js';
import type { Workspaces } from '../workspace/workspaces.js';
import type { AccountMonitor } from './account.js';
import type { Pacer } from './pacer.js';
import type { Pool } from './pool.js';
import type { Summary } from './summary.js';
import type { Timings } from './timings.js';

/** What all agents of a fleet share. */
export interface Services {
  account: AccountMonitor;
  pacer: Pacer;
  pool: Pool;
  projects: Projects;
  store: Store;
  summary: Summary;
  timings: Timings;
  workspaces: Workspaces;
}
