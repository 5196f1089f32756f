import { type FleetOptions, openFleet } from '../fleet/fleet.js';
import { sandboxSweep } from '../fleet/sandbox-sweep.js';
import { Checks } from './check/checks.js';
import { Forecasts } from './forecast/forecasts.js';
import { PullRequests } from './pull-request/pull-requests.js';
import { Landings } from './queue/landings.js';

export type LandingFleet = Awaited<ReturnType<typeof openLandingFleet>>;

/** A data folder's fleet with its agents loaded, and all that takes their work to its base. */
export async function openLandingFleet(options: FleetOptions) {
  const fleet = await openFleet(options);
  const checks = new Checks(fleet);
  const forecasts = new Forecasts(fleet);
  const landings = new Landings(fleet, checks);
  const pullRequests = new PullRequests(fleet, landings);
  fleet.features.push(checks, forecasts, landings, pullRequests, sandboxSweep(options.home));
  await fleet.agents.load();
  return { ...fleet, checks, forecasts, landings, pullRequests };
}
