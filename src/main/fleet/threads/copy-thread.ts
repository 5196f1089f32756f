import { forkThread } from '../../codex/threads.js';
import type { AgentRecord } from '../agent-record.js';
import type { Services } from '../services.js';
import { sandboxOf } from '../thread-settings.js';

/** Copies a thread into an agent's workspace, untrusted, so that nothing there is started yet. */
export async function copyThread(
  services: Services,
  from: { threadId: string; lastTurnId: string },
  { projectId, workspace: { cwd }, model, effort, access }: AgentRecord,
): Promise<string> {
  const project = services.projects.get(projectId);
  // The child that forks becomes the copy's writer, so it cannot be the pool's own.
  const child = await services.pool.take(new AbortController().signal);
  return forkThread(child.rpc, from, {
    cwd,
    model,
    effort,
    ...sandboxOf(project, access, services),
    approvals: 'on-request',
    allowOtherBilling: services.summary.state.settings.allowOtherBilling,
    trust: { [project.path]: false, [cwd]: false },
  }).finally(() => child.close());
}
