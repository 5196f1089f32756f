import { type ContractRouterClient, oc, type } from '@orpc/contract';
import { z } from 'zod';
import { agents } from './api/agents.js';
import { history } from './api/history.js';
import { codexSettings } from './api/codex-settings.js';
import { composer } from './api/composer.js';
import { doctor } from './api/doctor.js';
import { checks } from './api/checks.js';
import { forecasts } from './api/forecasts.js';
import { landings } from './api/landings.js';
import { pullRequests } from './api/pull-requests.js';
import { id } from './api/fields.js';
import { projects } from './api/projects.js';
import { remotes } from './api/remotes.js';
import { removal } from './api/removal.js';
import { review } from './api/review.js';
import { run } from './api/run.js';
import { setup } from './api/setup.js';
import { timeline } from './api/timeline.js';
import type { Fleet, FleetEvent } from './fleet.js';
import { MAX_DRAFT_LENGTH } from './limits.js';
import { settingsSchema } from './settings.js';
import type { Update } from './update.js';

/** All that a client can ask of a host. A refusal's message names the cause and the remedy. */
export const contract = {
  fleet: {
    watch: oc.output(type<AsyncIteratorObject<Update<Fleet, FleetEvent>>>()),
    saveDraft: oc.input(z.object({ key: id, text: z.string().max(MAX_DRAFT_LENGTH) })),
    dismissNotice: oc.input(z.object({ id })),
    changeSettings: oc.input(settingsSchema.partial()),
  },
  timeline,
  projects,
  agents,
  setup,
  run,
  review,
  removal,
  remotes,
  doctor,
  composer,
  codexSettings,
  history,
  checks,
  forecasts,
  landings,
  pullRequests,
  account: {
    /** Where to go appears as `account.signIn` in the fleet. */
    signIn: oc.input(z.object({ method: z.enum(['browser', 'device-code']) })),
    cancelSignIn: oc,
    /** Looks at the account unless that has been done. The answer appears in the fleet. */
    check: oc,
    /** Looks again, as after `codex login` in a terminal. */
    refresh: oc,
    setUpSandbox: oc,
    /** Ends a pause for the usage limit now, and lets the queued agents try again. */
    resume: oc,
    /** Ends such a pause by stopping the queued agents, which keep their prompts. */
    stayStopped: oc,
  },
  demo: {
    /** Closes the demo's tiles and starts its agents afresh. */
    replay: oc,
  },
  web: {
    /** Serves the app on loopback. `launchUrl` leads to `url` once, and is safe in a command line. */
    serve: oc
      .input(z.object({ port: z.int().min(0).max(65_535).default(0) }))
      .output(type<{ url: string; launchUrl: string }>()),
  },
};

export type Api = ContractRouterClient<typeof contract>;
