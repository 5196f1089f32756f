import type { LandingFleet } from '../../landing/landing-fleet.js';
import { api } from './api.js';

const route = api.pullRequests;

export const pullRequestsRoutes = ({ pullRequests }: LandingFleet) => ({
  preview: route.preview.handler(({ input }) => pullRequests.of(input.id).preview()),
  push: route.push.handler(({ input: { id, ...request } }) => pullRequests.of(id).push(request)),
  stopPushingTurns: route.stopPushingTurns.handler(({ input }) =>
    pullRequests.of(input.id).stopPushingTurns(),
  ),
  refresh: route.refresh.handler(({ input }) => pullRequests.of(input.id).refresh(input.maxAgeMs)),
});
