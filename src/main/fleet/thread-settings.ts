import { existsSync } from 'node:fs';
import type { ThreadSettings } from '../codex/thread-settings.js';
import { agentVariables } from '../workspace/agent-variables.js';
import type { Workspace } from '../workspace/workspaces.js';
import type { AgentRecord } from './agent-record.js';
import { ProblemError } from './problems.js';
import type { Services } from './services.js';

export function requireWorkspace({ cwd, branch }: Workspace): void {
  if (existsSync(cwd)) return;
  const cause = branch ? 'workspace-missing' : 'other';
  throw new ProblemError(cause, `The agent's folder is gone: ${cwd}`);
}

/** How an agent's thread has to be set up for its next turn. */
export function threadSettingsOf(agent: AgentRecord, services: Services): ThreadSettings {
  const { model, effort, access, workspace } = agent;
  const project = services.projects.get(agent.projectId);
  requireWorkspace(workspace);
  return {
    cwd: workspace.cwd,
    model,
    effort,
    access,
    approvals: 'on-request',
    allowOtherBilling: services.summary.state.settings.allowOtherBilling,
    trust: { [project.path]: true, [workspace.cwd]: true },
    plans: true,
    network: false,
    env: agentVariables(agent, project),
  };
}
