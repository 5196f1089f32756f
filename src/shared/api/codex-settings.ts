import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { CodexBinary, McpServer, SkillList } from '../codex-settings.js';
import { id, path } from './fields.js';

/** With a project, its own skills are listed beside the user's. */
const scope = z.object({ projectId: id.optional() });

/** What Codex keeps, not Weft. Only `enableSkill` changes its configuration. */
export const codexSettings = {
  binary: oc.output(type<CodexBinary>()),
  /** Starts each of the user's servers to ask it, and ends them again. */
  mcpServers: oc.output(type<McpServer[]>()),
  /** Yields where to send the user, and ends once they have signed in. Leaving cancels it. */
  signInToMcp: oc
    .input(z.object({ name: z.string().max(200) }))
    .output(type<AsyncIteratorObject<{ url: string }>>()),
  skills: oc.input(scope).output(type<SkillList>()),
  enableSkill: oc.input(scope.extend({ path, enabled: z.boolean() })),
};
