import { existsSync } from 'node:fs';
import type { Untrusted } from '../../../shared/history.js';
import { isInside } from '../../workspace/inside.js';
import type { Projects } from '../../workspace/projects.js';
import type { AgentRecord } from '../agent-record.js';

/** A rewind leaves a thread behind in an agent's worktree, and the Codex CLI can begin one there. */
export const ownerOfWorktree = (cwd: string, agents: AgentRecord[]): AgentRecord | undefined =>
  agents.find(({ workspace }) => workspace.branch !== null && isInside(workspace.cwd, cwd));

/** The project that a thread's folder belongs to. Undefined when nothing is left to tell by. */
export async function projectOfFolder(
  cwd: string,
  projects: Projects,
  agents: AgentRecord[],
): Promise<{ projectId: string } | Untrusted | undefined> {
  const owner = ownerOfWorktree(cwd, agents);
  if (owner) return { projectId: owner.projectId };
  if (!existsSync(cwd)) return undefined;
  const { projectId, ...folder } = await projects.inspect(cwd);
  return projectId === null ? { untrusted: folder } : { projectId };
}
