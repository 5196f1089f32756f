import type { ManagedAgent } from '../../fleet/agent.js';
import type { OpenFleet } from '../../fleet/fleet.js';
import { api } from './api.js';

const route = api.history;

const tileOf = ({ id, state }: ManagedAgent) => ({ id, projectId: state.facts.projectId });

export const historyRoutes = ({ threads }: OpenFleet) => ({
  list: route.list.handler(({ input }) => threads.list(input)),
  read: route.read.handler(({ input }) => threads.read(input.threadId, input.cursor)),
  open: route.open.handler(async ({ input }) => {
    const opened = await threads.open(input.threadId);
    return 'untrusted' in opened ? opened : tileOf(opened);
  }),
  rename: route.rename.handler(({ input }) => threads.rename(input.threadId, input.title)),
  archive: route.archive.handler(({ input }) => threads.archive(input.threadId)),
  unarchive: route.unarchive.handler(({ input }) => threads.unarchive(input.threadId)),
  planFork: route.planFork.handler(({ input }) => threads.forks.plan(input)),
  fork: route.fork.handler(async ({ input }) => tileOf(await threads.forks.create(input))),
  handOver: route.handOver.handler(async ({ input }) => ({
    command: await threads.handOver(input.source),
  })),
});
