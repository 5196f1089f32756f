import { implement, ORPCError, ValidationError } from '@orpc/server';
import { contract } from '../../shared/contract.js';
import { messageOf } from '../../shared/errors.js';
import type { OpenFleet } from '../fleet/fleet.js';

export interface Extras {
  serveWeb: (port: number) => Promise<{ url: string; launchUrl: string }>;
  /** Only the demo has one. */
  replay?: () => Promise<void>;
}

/** oRPC hides the message of any error but its own, and Weft's are written for the user. */
function refusal(error: unknown) {
  return error instanceof ORPCError && error.cause instanceof ValidationError
    ? new ORPCError('BAD_REQUEST', { message: error.cause.issues[0]?.message })
    : new ORPCError('CONFLICT', { message: messageOf(error) });
}

async function* withRefusals<T>(updates: AsyncIterable<T>) {
  try {
    yield* updates;
  } catch (error) {
    throw refusal(error);
  }
}

const api = implement(contract);

const explaining = api.use(async ({ next }) => {
  try {
    return await next();
  } catch (error) {
    throw refusal(error);
  }
});

/** The contract, implemented. It holds no logic of its own. */
export function createRouter(fleet: OpenFleet, { serveWeb, replay }: Extras) {
  const { account, agents, projects, summary } = fleet;
  return explaining.router({
    fleet: {
      watch: api.fleet.watch.handler(({ signal }) => fleet.watch(signal)),
      saveDraft: api.fleet.saveDraft.handler(({ input }) => fleet.saveDraft(input.key, input.text)),
      dismissNotice: api.fleet.dismissNotice.handler(({ input }) =>
        summary.dismissNotice(input.id),
      ),
      changeSettings: api.fleet.changeSettings.handler(({ input }) => fleet.changeSettings(input)),
    },
    timeline: {
      watch: api.timeline.watch.handler(({ input, signal }) =>
        withRefusals(agents.get(input.id).conversation.feed.watch(signal)),
      ),
      older: api.timeline.older.handler(({ input }) =>
        agents.get(input.id).conversation.page(input.cursor),
      ),
    },
    projects: {
      inspect: api.projects.inspect.handler(({ input }) => projects.inspect(input.path)),
      trust: api.projects.trust.handler(({ input }) => projects.trust(input.path)),
    },
    agents: {
      create: api.agents.create.handler(async ({ input }) => ({ id: await agents.create(input) })),
      send: api.agents.send.handler(({ input }) => agents.get(input.id).send(input.text)),
      unqueue: api.agents.unqueue.handler(({ input }) =>
        agents.get(input.id).unqueue(input.promptId),
      ),
      answer: api.agents.answer.handler(({ input }) =>
        agents.get(input.id).answer(input.askId, input.answer),
      ),
      stop: api.agents.stop.handler(({ input }) => agents.get(input.id).stop()),
      continue: api.agents.continue.handler(({ input }) => agents.get(input.id).continue()),
      recover: api.agents.recover.handler(({ input }) =>
        agents.get(input.id).recover(input.remedy),
      ),
      rename: api.agents.rename.handler(({ input: { id, title } }) =>
        agents.get(id).state.save({ title }),
      ),
      move: api.agents.move.handler(({ input }) => agents.move(input.id, input.beforeId)),
      close: api.agents.close.handler(({ input }) => agents.get(input.id).close()),
      reopen: api.agents.reopen.handler(({ input }) =>
        agents.get(input.id).state.save({ closed: false }),
      ),
    },
    account: {
      signIn: api.account.signIn.handler(({ input }) => account.signIn(input.method)),
      cancelSignIn: api.account.cancelSignIn.handler(() => account.cancelSignIn()),
      refresh: api.account.refresh.handler(() => account.refresh()),
      setUpSandbox: api.account.setUpSandbox.handler(() => account.setUpSandbox()),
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
