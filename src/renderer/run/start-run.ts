import type { Agent } from '../../shared/agent.js';
import type { Host } from '../host/hosts.js';
import { openProjectSettings } from '../projects/open-settings.js';

/** Leads to the project's settings while it has no run command that the user has confirmed. */
export async function startRun({ api, id: hostId }: Host, { id, projectId }: Agent): Promise<void> {
  const { source, commands, unconfirmed } = await api.projects.commands({ id: projectId });
  if (source !== 'proposal' && commands.run && unconfirmed.length === 0)
    await api.run.start({ id });
  else openProjectSettings(projectId, hostId);
}
