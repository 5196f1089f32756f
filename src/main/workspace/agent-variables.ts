import type { Project } from '../../shared/project.js';
import type { Workspace } from './workspaces.js';

/** Set for an agent and for every command that runs on its behalf. */
export const agentVariables = (
  { id, workspace }: { id: string; workspace: Pick<Workspace, 'port'> },
  project: Pick<Project, 'path'>,
): Record<string, string> => ({
  WEFT_AGENT_ID: id,
  WEFT_PROJECT_ROOT: project.path,
  PORT: String(workspace.port),
});
