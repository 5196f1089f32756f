import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { agent, id, prompt } from './fields.js';
import { agentChoices, images, newAgent, newAttempts, title } from './new-agent.js';

const queued = agent.extend({ promptId: id });

const answer = z.union([
  z.object({ choiceId: id }),
  z.object({ replies: z.record(z.string().max(1000), prompt) }),
]);

export const agents = {
  /** For a program about to create one: starts Codex for it now, and then for the one after. */
  expect: oc,
  /** Returns once the prompt is safe on disk. */
  create: oc.input(newAgent).output(type<{ id: string }>()),
  /** Refuses unless at least one starts. `fault` says why others did not. */
  createAttempts: oc.input(newAttempts).output(type<{ ids: string[]; fault: string | null }>()),
  /**
   * Returns once the prompt is safe on disk. During a turn it queues, unless it is to steer.
   * `/compact` and `/review [instructions]` start Codex's turns of those kinds.
   */
  send: oc.input(
    agent.extend({ text: prompt, images: images.optional(), steer: z.boolean().optional() }),
  ),
  /** Hands a queued prompt to the running turn. One that the turn does not take stays queued. */
  steer: oc.input(queued),
  editQueued: oc.input(queued.extend({ text: prompt })),
  /** A null `beforeId` moves the prompt to the end. */
  moveQueued: oc.input(queued.extend({ beforeId: id.nullable() })),
  unqueue: oc.input(queued),
  /** Applies from the next turn on. */
  configure: oc.input(agent.extend(agentChoices.shape)),
  answer: oc.input(agent.extend({ askId: id, answer })),
  /** Returns once the agent's processes are gone. */
  stop: oc.input(agent),
  /** Picks up after a stop, an interruption or a failure. */
  continue: oc.input(agent),
  /** Applies a remedy for the agent's problem, then continues. */
  recover: oc.input(agent.extend({ remedy: z.enum(['fork', 'new-thread', 'restore-workspace']) })),
  markRead: oc.input(agent),
  rename: oc.input(agent.extend({ title })),
  /** A null `beforeId` moves the tile to the end. */
  move: oc.input(agent.extend({ beforeId: id.nullable() })),
  /** Stops the agent and takes its tile off the wall. Deletes nothing. */
  close: oc.input(agent),
  reopen: oc.input(agent),
};
