import { ChevronDown, ChevronRight, HardDrive, Undo2 } from 'lucide-react';
import { useState } from 'react';
import type { Agent } from '../../shared/agent.js';
import { reportRefusal } from '../app/refusals.js';
import { openDialog, restoreWall, showAgent } from '../app/view.js';
import type { Host } from '../host/hosts.js';
import { useFleet, useHost } from '../host/use-host.js';
import { DiskDialog } from '../removal/disk-dialog.js';
import { restore } from '../removal/restore.js';
import { Row } from './row.js';

async function reopen({ api }: Host, agent: Agent) {
  await api.agents.reopen({ id: agent.id });
  restoreWall();
  showAgent(agent);
}

interface GroupProps {
  name: string;
  verb: string;
  holds: (agent: Agent) => boolean;
  bringBack: (host: Host, agent: Agent) => Promise<void>;
}

function Group({ name, verb, holds, bringBack }: GroupProps) {
  const host = useHost();
  const agents = useFleet((fleet) => Object.values(fleet.agents).filter(holds));
  const [isOpen, setOpen] = useState(false);

  if (agents.length === 0) return null;
  return (
    <>
      <Row
        icon={isOpen ? <ChevronDown /> : <ChevronRight />}
        aside={agents.length}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {name}
      </Row>
      {isOpen &&
        agents
          .toSorted((a, b) => b.since - a.since)
          .map((agent) => (
            <Row
              key={agent.id}
              icon={<Undo2 />}
              aside={<span className="max-lg:hidden">{verb}</span>}
              title={`${verb} ${agent.title}`}
              aria-label={`${verb} ${agent.title}`}
              onClick={() => reportRefusal(bringBack(host, agent))}
            >
              {agent.title}
            </Row>
          ))}
    </>
  );
}

export function ClosedAgents() {
  // Closed agents are the ones whose worktrees get forgotten.
  const holdDisk = useFleet(({ agents }) =>
    Object.values(agents).some(({ closed, removed, branch }) => closed && !removed && branch),
  );
  return (
    <div className="mt-3.5 grid gap-px text-dim empty:hidden">
      <Group
        name="Closed"
        verb="Reopen"
        holds={({ closed, removed }) => closed && !removed}
        bringBack={reopen}
      />
      <Group name="Removed" verb="Restore" holds={({ removed }) => removed} bringBack={restore} />
      {holdDisk && (
        <Row icon={<HardDrive />} onClick={() => openDialog(<DiskDialog />)}>
          Disk use
        </Row>
      )}
    </div>
  );
}
