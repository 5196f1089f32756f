import { join } from 'node:path';
import { NEW_AGENT_DRAFT } from '../../shared/fleet.js';
import type { Settings } from '../../shared/settings.js';
import { Store } from '../store/store.js';
import { loadEnvironment } from '../workspace/environment.js';
import { Projects } from '../workspace/projects.js';
import { Workspaces } from '../workspace/workspaces.js';
import { AccountMonitor } from './account.js';
import { Agents } from './agents.js';
import { Pacer } from './pacer.js';
import { Pool } from './pool.js';
import { Preferences } from './preferences.js';
import type { Services } from './services.js';
import { Summary } from './summary.js';
import { DEFAULT_TIMINGS, type Timings } from './timings.js';

export interface FleetOptions {
  /** The data folder. */
  home: string;
  /** The environment that Weft was started with. */
  env: NodeJS.ProcessEnv;
  timings?: Partial<Timings>;
}

export type OpenFleet = Awaited<ReturnType<typeof openFleet>>;

/** Reads a data folder and puts its fleet together. Starts Codex only for queued prompts. */
export async function openFleet({ home, ...options }: FleetOptions) {
  const env = loadEnvironment(options.env);
  const timings = { ...DEFAULT_TIMINGS, ...options.timings };
  const pacer = new Pacer();
  const summary = new Summary(pacer);
  const store = new Store(home, summary.notify);
  const preferences = new Preferences(store, summary);
  const showProjects = () => summary.change({ projects: projects.list() });
  const [projects] = await Promise.all([
    Projects.open(store, env, () => showProjects()),
    preferences.load(),
  ]);
  showProjects();
  const codexPath = () => summary.state.settings.codexPath;
  const pool = new Pool({ folder: join(home, 'empty'), env, codexPath, timings });
  const account = new AccountMonitor(pool, summary);
  const workspaces = new Workspaces(home, env);
  const services: Services = {
    account,
    pacer,
    pool,
    projects,
    store,
    summary,
    timings,
    workspaces,
  };
  const agents = new Agents(services);
  await agents.load();

  return {
    ...services,
    agents,

    watch(signal?: AbortSignal) {
      void account.check();
      projects.refresh().catch(summary.notify);
      return summary.feed.watch(signal);
    },

    async saveDraft(key: string, text: string) {
      const needsChild = key === NEW_AGENT_DRAFT || agents.get(key).isParked;
      // Typing comes before sending, which hides the time that Codex takes to start.
      if (needsChild && text !== '') pool.warm();
      await preferences.saveDraft(key, text);
    },

    async changeSettings(changes: Partial<Settings>) {
      await preferences.changeSettings(changes);
      await account.refresh();
    },

    async close() {
      account.cancelSignIn();
      await Promise.all([agents.quit(), pool.close()]);
      await store.flush();
    },
  };
}
