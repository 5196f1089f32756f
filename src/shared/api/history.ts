import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { type ForkPlan, MAX_SEARCH_LENGTH, type ThreadPage, type Untrusted } from '../history.js';
import type { Timeline } from '../timeline.js';
import { id } from './fields.js';
import { title } from './new-agent.js';

const threadId = z.guid('That is not the id of a Codex thread.');
const thread = z.object({ threadId });
const cursor = z.string().max(4096).optional();

/** A thread, or the current thread of an agent. */
const source = z.union([thread, z.object({ agentId: id })]);
export type ThreadSource = z.output<typeof source>;

const query = z.object({
  /** Looked for in titles and in the text of conversations. */
  search: z
    .string()
    .trim()
    .max(MAX_SEARCH_LENGTH, `A search has at most ${MAX_SEARCH_LENGTH} characters.`)
    .default(''),
  archived: z.boolean().default(false),
  /** Matches in titles come on top of this. */
  limit: z.int().min(1).max(100).default(50),
  cursor,
});
export type ThreadQuery = z.output<typeof query>;

/** The fork keeps `turnId` and all before it. Left out, it keeps the whole thread. */
const forkPoint = z.object({ source, turnId: id.optional() });
export type ForkFrom = z.output<typeof forkPoint>;

const newFork = forkPoint.extend({ title: title.optional(), projectId: id.optional() });
export type NewFork = z.output<typeof newFork>;

export const history = {
  list: oc.input(query).output(type<ThreadPage>()),
  /** The newest turns, or those before `cursor`. */
  read: oc.input(thread.extend({ cursor })).output(type<Timeline>()),
  /** Finds the thread's agent, or adds one. Sends nothing and runs nothing. */
  open: oc.input(thread).output(type<{ id: string; projectId: string } | Untrusted>()),
  rename: oc.input(thread.extend({ title })),
  /** Closes the thread's agent too. */
  archive: oc.input(thread),
  unarchive: oc.input(thread),
  planFork: oc.input(forkPoint).output(type<ForkPlan | Untrusted>()),
  /** Adds an agent with a copy of the thread and a worktree of its own. Sends nothing. */
  fork: oc.input(newFork).output(type<{ id: string; projectId: string }>()),
  /** Lets go of the thread, and gives the command that continues it in the Codex CLI. */
  handOver: oc.input(z.object({ source })).output(type<{ command: string }>()),
};
