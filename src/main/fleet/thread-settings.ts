import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Access } from '../../shared/agent.js';
import type { Project } from '../../shared/project.js';
import type { Sandbox } from '../codex/sandbox.js';
import type { ThreadSettings } from '../codex/thread-settings.js';
import { agentVariables } from '../workspace/agent-variables.js';
import { codexDifference } from '../workspace/codex-folder.js';
import type { Workspace } from '../workspace/workspaces.js';
import type { AgentRecord } from './agent-record.js';
import { ProblemError } from './problems.js';
import type { Services } from './services.js';

const CODEX_DIFFERS =
  'The .codex folder in this worktree differs from the main checkout’s, and can start programs outside the sandbox.';

export function requireWorkspace({ cwd, branch }: Workspace): void {
  if (existsSync(cwd)) return;
  const cause = branch ? 'workspace-missing' : 'other';
  throw new ProblemError(cause, `The agent's folder is gone: ${cwd}`);
}

export function unconfirmedCodex(project: Project, { cwd, branch }: Workspace) {
  const difference = branch === null ? undefined : codexDifference(project.path, cwd);
  return difference && !project.codexDigests.includes(difference.digest) ? difference : undefined;
}

/** The same for an agent and for the checks on its work. */
export const sandboxOf = ({ settings }: Project, access: Access, services: Services): Sandbox => ({
  access,
  network: settings.network,
  writableFolders: settings.writableFolders,
  deniedFolder: services.runFolder,
  // Whoever can write the data folder can confirm commands. The demo's lies inside the user's.
  guardedFolder: dirname(services.runFolder),
});

/** How an agent's thread has to be set up for its next turn. */
export function threadSettingsOf(agent: AgentRecord, services: Services): ThreadSettings {
  const { model, effort, access, workspace } = agent;
  const project = services.projects.get(agent.projectId);
  requireWorkspace(workspace);
  if (unconfirmedCodex(project, workspace)) throw new ProblemError('unconfirmed', CODEX_DIFFERS);
  return {
    cwd: workspace.cwd,
    model,
    effort,
    ...sandboxOf(project, access, services),
    approvals: 'on-request',
    allowOtherBilling: services.summary.state.settings.allowOtherBilling,
    trust: { [project.path]: true, [workspace.cwd]: true },
    plans: true,
    env: agentVariables(agent, project),
  };
}
