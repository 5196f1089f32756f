import { z } from 'zod';
import { PROBLEM_CAUSES } from '../../shared/agent.js';
import { workspaceSchema } from '../workspace/workspaces.js';

export const outcomeSchema = z.enum(['done', 'stopped', 'interrupted', 'failed']);

/** What Weft stores of an agent: only what neither Codex nor git holds. */
export const agentRecordSchema = z.object({
  id: z.string(),
  title: z.string(),
  projectId: z.string(),
  position: z.number(),
  closed: z.boolean(),
  model: z.string(),
  effort: z.string(),
  access: z.enum(['workspace-write', 'read-only']),
  workspace: workspaceSchema,
  threadId: z.string().nullable(),
  /** Codex stores a thread only once it has a turn, so until then a missing one is no loss. */
  hasHistory: z.boolean(),
  /** The next session forks the thread instead of resuming it. */
  mustFork: z.boolean(),
  outbox: z.array(z.object({ id: z.string(), text: z.string(), attempted: z.boolean() })),
  /** Written before a turn begins, so that a crash leaves it set. */
  inTurn: z.boolean(),
  outcome: outcomeSchema.nullable(),
  problem: z.object({ cause: z.enum(PROBLEM_CAUSES), message: z.string() }).nullable(),
  since: z.number(),
  activity: z.string(),
  contextPercent: z.number().nullable(),
});

export type AgentRecord = z.infer<typeof agentRecordSchema>;

export const NOT_STARTED = {
  closed: false,
  threadId: null,
  hasHistory: false,
  mustFork: false,
  outbox: [],
  inTurn: false,
  outcome: null,
  problem: null,
  activity: '',
  contextPercent: null,
} satisfies Partial<AgentRecord>;
