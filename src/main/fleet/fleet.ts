import { join } from 'node:path';
import { isBusy } from '../../shared/agent.js';
import { IMAGES_SUFFIX, NEW_AGENT_DRAFT, SELECTION_DRAFT } from '../../shared/fleet.js';
import type { Settings } from '../../shared/settings.js';
import { Store } from '../store/store.js';
import { loadEnvironment } from '../workspace/environment.js';
import { Projects } from '../workspace/projects.js';
import { Workspaces } from '../workspace/workspaces.js';
import { AccountMonitor } from './account.js';
import { Agents } from './agents.js';
import { checkSettings } from './codex-settings/check-settings.js';
import type { Feature } from './feature.js';
import { Pacer } from './pacer.js';
import { Pool } from './pool.js';
import { Preferences } from './preferences.js';
import { Removal } from './removal/removal.js';
import { Review } from './review/review.js';
import { Runs } from './run/runs.js';
import type { Services } from './services.js';
import { Setup } from './setup/setup.js';
import { Standby } from './standby.js';
import { Summary } from './summary.js';
import { Threads } from './threads/threads.js';
import { DEFAULT_TIMINGS, type Timings } from './timings.js';
import { Turnstile } from './turnstile.js';

export interface FleetOptions {
  /** The data folder. */
  home: string;
  /** Holds the host's socket and token, so no sandbox may read it. */
  runFolder: string;
  /** The environment that Weft was started with. */
  env: NodeJS.ProcessEnv;
  timings?: Partial<Timings>;
}

const REMOTE_GRACE_MS = 2000;

export type OpenFleet = Awaited<ReturnType<typeof openFleet>>;

/** Puts a data folder's fleet together. The caller adds its own features, then loads the agents. */
export async function openFleet({ home, runFolder, ...options }: FleetOptions) {
  const env = loadEnvironment(options.env);
  const timings = { ...DEFAULT_TIMINGS, ...options.timings };
  const pacer = new Pacer();
  const summary = new Summary(pacer);
  const store = new Store(home, summary.notify);
  const preferences = new Preferences(store, summary);
  const features: Feature[] = [];
  function showProjects() {
    summary.change({ projects: projects.list() });
    for (const feature of features) feature.projectsChanged?.();
  }
  const [projects] = await Promise.all([
    Projects.open(store, env, () => showProjects()),
    preferences.load(),
  ]);
  showProjects();
  const codexPath = () => summary.state.settings.codexPath;
  const pool = new Pool({ folder: join(home, 'empty'), env, codexPath, timings });
  const account = new AccountMonitor(pool, summary);
  const quitting = new AbortController();
  const workspaces = new Workspaces(home, env, quitting.signal);
  const services: Services = {
    account,
    env,
    features,
    pacer,
    pool,
    preferences,
    projects,
    quitting: quitting.signal,
    runFolder,
    store,
    summary,
    timings,
    turnstile: new Turnstile(summary, account, store),
    workspaces,
  };
  const agents = new Agents(services);
  const setup = new Setup(services, { agents });
  const runs = new Runs(services, { agents, setup });
  const review = new Review(services, { agents });
  const removal = new Removal(services, { agents, review, setup });
  const threads = new Threads(services, { agents, removal, review });
  const standby = new Standby(pool);
  services.features.push(setup, runs, review, removal, threads, standby);
  await services.turnstile.load();

  return {
    ...services,
    agents,
    setup,
    runs,
    review,
    removal,
    threads,
    standby,

    async saveDraft(key: string, text: string) {
      const owner = key.endsWith(IMAGES_SUFFIX) ? key.slice(0, -IMAGES_SUFFIX.length) : key;
      await agents.recall(owner);
      const needsChild =
        owner === NEW_AGENT_DRAFT || owner === SELECTION_DRAFT || agents.get(owner).isParked;
      // Typing comes before sending, which hides the time that Codex takes to start.
      if (needsChild && text !== '') pool.warm();
      await preferences.saveDraft(key, text);
    },

    async changeSettings(changes: Partial<Settings>) {
      await preferences.changeSettings(await checkSettings(services, changes));
      services.turnstile.admitWaiting();
      if ('codexPath' in changes || 'allowOtherBilling' in changes) await account.refresh();
    },

    /** Whether anything would be cut short if the host quit now. */
    hasWork: () =>
      summary.state.account.pausedUntil !== null ||
      agents.all().some(({ state }) => isBusy(state.view.status)) ||
      services.features.some((feature) => feature.hasWork?.()),

    async close() {
      account.cancelSignIn();
      // A push that is about to finish may do so.
      const grace = setTimeout(() => quitting.abort(), REMOTE_GRACE_MS);
      await Promise.all([agents.quit(), pool.close()]);
      await Promise.all(services.features.flatMap((feature) => feature.close?.() ?? []));
      clearTimeout(grace);
      quitting.abort();
      await store.flush();
    },
  };
}
