import { ChevronDown, ChevronRight, Undo2 } from 'lucide-react';
import { useState } from 'react';
import type { Agent } from '../../shared/agent.js';
import { reportRefusal } from '../app/refusals.js';
import { restoreWall, showAgent } from '../app/view.js';
import { useFleet, useHost } from '../host/use-host.js';
import { Row } from './row.js';

export function ClosedAgents() {
  const { api } = useHost();
  const closed = useFleet(({ agents }) => Object.values(agents).filter((agent) => agent.closed));
  const [isOpen, setOpen] = useState(false);

  async function reopen(agent: Agent) {
    await api.agents.reopen({ id: agent.id });
    restoreWall();
    showAgent(agent);
  }

  if (closed.length === 0) return null;
  return (
    <div className="mt-3.5 grid gap-px text-dim">
      <Row
        icon={isOpen ? <ChevronDown /> : <ChevronRight />}
        aside={closed.length}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        Closed
      </Row>
      {isOpen &&
        closed
          .toSorted((a, b) => b.since - a.since)
          .map((agent) => (
            <Row
              key={agent.id}
              icon={<Undo2 />}
              aside="Reopen"
              aria-label={`Reopen ${agent.title}`}
              onClick={() => reportRefusal(reopen(agent))}
            >
              {agent.title}
            </Row>
          ))}
    </div>
  );
}
