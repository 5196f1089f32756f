import { existsSync } from 'node:fs';
import type { ThreadSettings } from '../codex/thread-settings.js';
import type { AgentRecord } from './agent-record.js';
import { ProblemError } from './problems.js';
import type { Services } from './services.js';

/** How an agent's thread has to be set up for its next turn. */
export function threadSettingsOf(agent: AgentRecord, services: Services): ThreadSettings {
  const { id, model, effort, access, workspace } = agent;
  const project = services.projects.get(agent.projectId);
  if (!existsSync(workspace.cwd)) {
    const cause = workspace.branch ? 'workspace-missing' : 'other';
    throw new ProblemError(cause, `The agent's folder is gone: ${workspace.cwd}`);
  }
  return {
    cwd: workspace.cwd,
    model,
    effort,
    access,
    approvals: 'on-request',
    allowOtherBilling: services.summary.state.settings.allowOtherBilling,
    trust: { [project.path]: true, [workspace.cwd]: true },
    network: false,
    env: { WEFT_AGENT_ID: id, WEFT_PROJECT_ROOT: project.path, PORT: String(workspace.port) },
  };
}
