import { useState } from 'react';
import type { Agent } from '../../shared/agent.js';
import { closeDialog, openDialog, restoreWall, showAgent } from '../app/view.js';
import type { Host } from '../host/hosts.js';
import { fleetOf, useHost } from '../host/use-host.js';
import { Dialog } from '../ui/dialog.js';
import { CheckField } from '../ui/field.js';
import { Unsandboxed } from './notes.js';

async function bringBack({ api }: Host, agent: Agent, setUp: boolean) {
  await api.removal.restore({ id: agent.id, setUp });
  restoreWall();
  showAgent(agent);
}

function RestoreDialog({ agent, command }: { agent: Agent; command: string }) {
  const host = useHost();
  const [setUp, setSetUp] = useState(true);
  return (
    <Dialog
      title={`Restore “${agent.title}”?`}
      submitLabel="Restore"
      onSubmit={() => bringBack(host, agent, setUp).then(closeDialog)}
      onClose={closeDialog}
    >
      <p className="text-dim">Its files, commits and conversation come back.</p>
      <CheckField
        label="Set it up again now"
        hint={<Unsandboxed command={command} />}
        value={setUp}
        onChange={setSetUp}
      />
    </Dialog>
  );
}

/** Asks first only where a command would run. */
export async function restore(host: Host, agent: Agent): Promise<void> {
  const project = fleetOf(host).projects.find(({ id }) => id === agent.projectId);
  const command = agent.branch !== null && project?.confirmed?.commands.setup;
  if (command) openDialog(<RestoreDialog agent={agent} command={command} />);
  else await bringBack(host, agent, false);
}
