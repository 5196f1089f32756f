import { ChevronDown, ChevronRight, RotateCw, Square, X } from 'lucide-react';
import { useState } from 'react';
import type { Agent } from '../../shared/agent.js';
import type { RunState } from '../../shared/run.js';
import { reportRefusal } from '../app/refusals.js';
import { useHost } from '../host/use-host.js';
import { IconButton } from '../ui/button.js';
import { CARD } from '../ui/card.js';
import { RunLine } from './run-line.js';
import { RunOutput } from './run-output.js';
import { startRun } from './start-run.js';

function Card({ agent, run }: { agent: Agent; run: RunState }) {
  const host = useHost();
  const isRunning = run.ending === null;
  const [choice, setChoice] = useState<boolean>();
  const showsOutput = choice ?? !isRunning;
  return (
    <div className={`${CARD} flex flex-col bg-raised py-1.5 ${showsOutput ? '' : 'shrink-0'}`}>
      <div className="flex shrink-0 items-center">
        <div className="grow">
          <RunLine run={run} />
        </div>
        <IconButton
          icon={showsOutput ? ChevronDown : ChevronRight}
          label="Show output"
          aria-expanded={showsOutput}
          onClick={() => setChoice(!showsOutput)}
        />
        <IconButton
          icon={RotateCw}
          label="Run again"
          onClick={() => reportRefusal(startRun(host, agent))}
        />
        <IconButton
          icon={isRunning ? Square : X}
          label={isRunning ? 'End the run' : 'Dismiss the run'}
          onClick={() => reportRefusal(host.api.run.end({ id: agent.id }))}
        />
      </div>
      {showsOutput && <RunOutput agentId={agent.id} />}
    </div>
  );
}

export function RunCard({ agent }: { agent: Agent }) {
  return agent.run && <Card key={agent.id} agent={agent} run={agent.run} />;
}
