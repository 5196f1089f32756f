import { existsSync } from 'node:fs';
import type { Untrusted } from '../../../shared/history.js';
import type { Projects } from '../../workspace/projects.js';
import type { AgentRecord } from '../agent-record.js';

/** The project that a thread's folder belongs to. Undefined when nothing is left to tell by. */
export async function projectOfFolder(
  cwd: string,
  projects: Projects,
  agents: AgentRecord[],
): Promise<{ projectId: string } | Untrusted | undefined> {
  // A rewind leaves a thread behind in an agent's worktree, which is no project of its own.
  const neighbour = agents.find(({ workspace }) => workspace.branch && workspace.cwd === cwd);
  if (neighbour) return { projectId: neighbour.projectId };
  if (!existsSync(cwd)) return undefined;
  const { projectId, ...folder } = await projects.inspect(cwd);
  return projectId === null ? { untrusted: folder } : { projectId };
}
