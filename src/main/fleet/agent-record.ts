import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { PROBLEM_CAUSES } from '../../shared/agent.js';
import { workspaceSchema } from '../workspace/workspaces.js';

export const newId = (): string => randomBytes(5).toString('hex');

export const isAgentId = (id: string): boolean => /^[\da-f]{10}$/.test(id);

export const outcomeSchema = z.enum(['done', 'stopped', 'interrupted', 'failed']);

/** What Weft stores of an agent: only what neither Codex nor git holds. */
export const agentRecordSchema = z.object({
  id: z.string(),
  title: z.string(),
  projectId: z.string(),
  attemptGroup: z.string().nullable(),
  position: z.number(),
  closed: z.boolean(),
  removed: z.boolean(),
  model: z.string(),
  effort: z.string(),
  access: z.enum(['workspace-write', 'read-only']),
  planning: z.boolean(),
  workspace: workspaceSchema,
  threadId: z.string().nullable(),
  /** Codex stores a thread only once it has a turn, so until then a missing one is no loss. */
  hasHistory: z.boolean(),
  /** Codex has taken a prompt and not finished with it, so Continue has something to pick up. */
  isCutOff: z.boolean(),
  /** A child died in a turn. Codex may list the last that it stored only once the thread is resumed. */
  isHistoryBehind: z.boolean().optional(),
  outbox: z.array(
    z.object({
      id: z.string(),
      text: z.string(),
      images: z.array(z.string()).optional(),
      attempted: z.boolean(),
    }),
  ),
  /** Written before a turn begins, so that a crash leaves it set. */
  inTurn: z.boolean(),
  outcome: outcomeSchema.nullable(),
  problem: z.object({ cause: z.enum(PROBLEM_CAUSES), message: z.string() }).nullable(),
  since: z.number(),
  activity: z.string(),
  unread: z.boolean(),
  contextPercent: z.number().nullable(),
  tokens: z.number(),
  workedMs: z.number(),
});

export type AgentRecord = z.infer<typeof agentRecordSchema>;

export const NOT_STARTED = {
  attemptGroup: null,
  closed: false,
  removed: false,
  threadId: null,
  hasHistory: false,
  isCutOff: false,
  outbox: [],
  inTurn: false,
  outcome: null,
  problem: null,
  activity: '',
  unread: false,
  contextPercent: null,
  tokens: 0,
  workedMs: 0,
} satisfies Partial<AgentRecord>;
