import { z } from 'zod';
import type { LandingFleet } from '../landing/landing-fleet.js';
import type { Remotes } from './remotes/remotes.js';
import { api, explaining } from './routes/api.js';
import { agentsRoutes } from './routes/agents.js';
import { historyRoutes } from './routes/history.js';
import { codexSettingsRoutes } from './routes/codex-settings.js';
import { composerRoutes } from './routes/composer.js';
import { doctorRoutes } from './routes/doctor.js';
import { checksRoutes } from './routes/checks.js';
import { forecastsRoutes } from './routes/forecasts.js';
import { landingsRoutes } from './routes/landings.js';
import { pullRequestsRoutes } from './routes/pull-requests.js';
import { projectsRoutes } from './routes/projects.js';
import { remotesRoutes } from './routes/remotes.js';
import { removalRoutes } from './routes/removal.js';
import { reviewRoutes } from './routes/review.js';
import { runRoutes } from './routes/run.js';
import { setupRoutes } from './routes/setup.js';
import { timelineRoutes } from './routes/timeline.js';

export interface Extras {
  serveWeb: (port: number) => Promise<{ url: string; launchUrl: string }>;
  /** Only the demo has one. */
  replay?: () => Promise<void>;
  /** The demo has none. */
  remotes?: Remotes;
}

const namesAgent = z.object({ id: z.string() });

/** The contract, implemented. It holds no logic of its own. */
export function createRouter(fleet: LandingFleet, { serveWeb, replay, remotes }: Extras) {
  const { account, agents, summary, turnstile } = fleet;
  const recalling = explaining.use(async ({ next }, input) => {
    const named = namesAgent.safeParse(input);
    if (named.success) await agents.recall(named.data.id);
    return next();
  });
  return recalling.router({
    fleet: {
      watch: api.fleet.watch.handler(({ signal }) => summary.feed.watch(signal)),
      saveDraft: api.fleet.saveDraft.handler(({ input }) => fleet.saveDraft(input.key, input.text)),
      dismissNotice: api.fleet.dismissNotice.handler(({ input }) =>
        summary.dismissNotice(input.id),
      ),
      changeSettings: api.fleet.changeSettings.handler(({ input }) => fleet.changeSettings(input)),
    },
    timeline: timelineRoutes(fleet),
    projects: projectsRoutes(fleet),
    agents: agentsRoutes(fleet),
    setup: setupRoutes(fleet),
    run: runRoutes(fleet),
    review: reviewRoutes(fleet),
    removal: removalRoutes(fleet),
    remotes: remotesRoutes(remotes),
    history: historyRoutes(fleet),
    codexSettings: codexSettingsRoutes(fleet),
    composer: composerRoutes(fleet),
    doctor: doctorRoutes(fleet),
    checks: checksRoutes(fleet),
    forecasts: forecastsRoutes(fleet),
    landings: landingsRoutes(fleet),
    pullRequests: pullRequestsRoutes(fleet),
    account: {
      signIn: api.account.signIn.handler(({ input }) => account.signIn(input.method)),
      cancelSignIn: api.account.cancelSignIn.handler(() => account.cancelSignIn()),
      check: api.account.check.handler(() => account.check()),
      refresh: api.account.refresh.handler(() => account.refresh()),
      setUpSandbox: api.account.setUpSandbox.handler(() => account.setUpSandbox()),
      resume: api.account.resume.handler(() => turnstile.resume()),
      stayStopped: api.account.stayStopped.handler(() => agents.stopQueued()),
    },
    demo: {
      replay: api.demo.replay.handler(() => {
        if (!replay) throw new Error('Only the demo can be replayed.');
        return replay();
      }),
    },
    web: { serve: api.web.serve.handler(({ input }) => serveWeb(input.port)) },
  });
}
