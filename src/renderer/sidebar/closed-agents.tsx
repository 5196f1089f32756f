import { ChevronDown, ChevronRight, HardDrive, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Agent } from '../../shared/agent.js';
import { reportRefusal } from '../app/refusals.js';
import { openDialog, restoreWall, showAgent } from '../app/view.js';
import type { Host } from '../host/hosts.js';
import { useFleet, useHost } from '../host/use-host.js';
import { DiskDialog } from '../removal/disk-dialog.js';
import { restore } from '../removal/restore.js';
import { Reading } from '../ui/reading.js';
import { useAnswer } from '../ui/use-answer.js';
import { Row } from './row.js';

async function reopen({ api }: Host, agent: Agent) {
  await api.agents.reopen({ id: agent.id });
  restoreWall();
  showAgent(agent);
}

const WAYS_BACK = { Reopen: reopen, Restore: restore };

function Rows({ agents, verb }: { agents: Agent[]; verb: keyof typeof WAYS_BACK }) {
  const host = useHost();
  return agents
    .toSorted((a, b) => b.since - a.since)
    .map((agent) => (
      <Row
        key={agent.id}
        icon={<Undo2 />}
        aside={<span className="max-lg:hidden">{verb}</span>}
        title={`${verb} ${agent.title}`}
        aria-label={`${verb} ${agent.title}`}
        onClick={() => reportRefusal(WAYS_BACK[verb](host, agent))}
      >
        {agent.title}
      </Row>
    ));
}

function Group({ name, count, children }: { name: string; count: number; children: ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  if (count === 0) return null;
  return (
    <>
      <Row
        icon={isOpen ? <ChevronDown /> : <ChevronRight />}
        aside={count}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {name}
      </Row>
      {isOpen && children}
    </>
  );
}

function OlderRemoved({ count }: { count: number }) {
  const { api } = useHost();
  const { answer, ...asking } = useAnswer(`${count}`, () => api.removal.older());
  return answer ? (
    <Rows agents={answer} verb="Restore" />
  ) : (
    <Reading what="the older agents" {...asking} />
  );
}

export function ClosedAgents() {
  const offWall = useFleet(({ agents }) => Object.values(agents).filter(({ closed }) => closed));
  const olderCount = useFleet(({ olderRemoved }) => olderRemoved);
  const closed = offWall.filter((agent) => !agent.removed);
  const removed = offWall.filter((agent) => agent.removed);
  return (
    <div className="mt-3.5 grid gap-px text-dim empty:hidden">
      <Group name="Closed" count={closed.length}>
        <Rows agents={closed} verb="Reopen" />
      </Group>
      <Group name="Removed" count={removed.length + olderCount}>
        <Rows agents={removed} verb="Restore" />
        <Group name="Older" count={olderCount}>
          <OlderRemoved count={olderCount} />
        </Group>
      </Group>
      {/* Closed agents are the ones whose worktrees get forgotten. */}
      {closed.some(({ branch }) => branch) && (
        <Row icon={<HardDrive />} onClick={() => openDialog(<DiskDialog />)}>
          Disk use
        </Row>
      )}
    </div>
  );
}
