import { z } from 'zod';
import { MAX_OPEN_AGENTS } from './limits.js';

const WORKING = `The limit on agents working at once is a whole number from 1 to ${MAX_OPEN_AGENTS}.`;

export const settingsSchema = z.object({
  allowOtherBilling: z.boolean(),
  /** Empty for the Codex that comes with Weft. */
  codexPath: z.string().trim().max(4096),
  /** Empty to follow the user's Codex configuration. */
  defaultModel: z.string().max(200),
  defaultEffort: z.string().max(50),
  defaultAccess: z.enum(['workspace-write', 'read-only']),
  branchPrefix: z.string().trim().max(100, 'A branch prefix has at most 100 characters.'),
  /** Empty for a folder inside the data folder. */
  worktreesFolder: z.string().trim().max(4096),
  /** How many agents may be in a turn at once. The rest are queued. */
  maxWorking: z.int(WORKING).min(1, WORKING).max(MAX_OPEN_AGENTS, WORKING),
});

export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  allowOtherBilling: false,
  codexPath: '',
  defaultModel: '',
  defaultEffort: '',
  defaultAccess: 'workspace-write',
  branchPrefix: 'weft/',
  worktreesFolder: '',
  maxWorking: 32,
};
