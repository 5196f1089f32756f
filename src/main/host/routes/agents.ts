import type { OpenFleet } from '../../fleet/fleet.js';
import { checkImages } from '../../fleet/turn-request.js';
import { api } from './api.js';

const route = api.agents;

export const agentsRoutes = ({ agents, standby, store, threads }: OpenFleet) => ({
  expect: route.expect.handler(() => standby.expectAgent()),
  create: route.create.handler(async ({ input }) => {
    checkImages({ text: input.prompt, images: input.images }, store.home);
    return { id: await agents.create(input) };
  }),
  createAttempts: route.createAttempts.handler(({ input }) => {
    checkImages({ text: input.prompt, images: input.images }, store.home);
    return agents.createAttempts(input);
  }),
  send: route.send.handler(({ input: { id, text, ...rest } }) => agents.get(id).send(text, rest)),
  steer: route.steer.handler(({ input }) => agents.get(input.id).steer(input.promptId)),
  editQueued: route.editQueued.handler(({ input: { id, promptId, text } }) => {
    const { outbox } = agents.get(id);
    checkImages({ ...outbox.waiting(promptId), text }, store.home);
    return outbox.edit(promptId, text);
  }),
  moveQueued: route.moveQueued.handler(({ input }) =>
    agents.get(input.id).outbox.move(input.promptId, input.beforeId),
  ),
  unqueue: route.unqueue.handler(({ input }) => agents.get(input.id).outbox.remove(input.promptId)),
  configure: route.configure.handler(({ input: { id, ...choices } }) =>
    agents.get(id).configure(choices),
  ),
  answer: route.answer.handler(({ input }) =>
    agents.get(input.id).answer(input.askId, input.answer),
  ),
  stop: route.stop.handler(({ input }) => agents.get(input.id).stop()),
  continue: route.continue.handler(({ input }) => agents.get(input.id).continue()),
  recover: route.recover.handler(({ input }) => agents.get(input.id).recover(input.remedy)),
  markRead: route.markRead.handler(({ input }) =>
    agents.get(input.id).state.save({ unread: false }),
  ),
  rename: route.rename.handler(({ input }) =>
    threads.renameAgent(agents.get(input.id), input.title),
  ),
  move: route.move.handler(({ input }) => agents.move(input.id, input.beforeId)),
  close: route.close.handler(({ input }) => agents.get(input.id).close()),
  reopen: route.reopen.handler(({ input }) => agents.reopen(input.id)),
});
