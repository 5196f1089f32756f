import type { LandingFleet } from '../../landing/landing-fleet.js';
import { api } from './api.js';

const route = api.checks;

export function checksRoutes({ agents, checks }: LandingFleet) {
  const of = ({ id }: { id: string }) => checks.of(agents.get(id));
  return {
    start: route.start.handler(({ input }) => of(input).start(input.again)),
    cancel: route.cancel.handler(({ input }) => of(input).cancel()),
    read: route.read.handler(({ input }) => of(input).read(input.wait)),
    watchFiles: route.watchFiles.handler(({ input }) => of(input).watch()),
    watchOutput: route.watchOutput.handler(({ input, signal }) => of(input).output.watch(signal)),
    askToFix: route.askToFix.handler(({ input }) => of(input).askToFix()),
  };
}
