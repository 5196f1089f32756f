import { TriangleAlert } from 'lucide-react';
import type { Agent } from '../../shared/agent.js';
import { seriousConflicts } from '../../shared/forecast.js';
import { Button } from '../ui/button.js';
import { CARD } from '../ui/card.js';
import { showConflicts } from './conflicts-dialog.js';
import { namesOf, Rivals } from './rivals.js';

/** Shows nothing for lockfiles alone. */
export function ForecastCard({ agent }: { agent: Agent }) {
  const conflicts = seriousConflicts(agent.forecast);
  if (conflicts.length === 0) return null;
  return (
    <div className={`${CARD} flex shrink-0 items-center gap-2 bg-raised`}>
      <TriangleAlert className="text-dim" />
      <p className="grow truncate" title={namesOf(conflicts)}>
        Conflicts with <Rivals conflicts={conflicts} />
      </p>
      <Button onClick={() => showConflicts(agent.id)}>See lines</Button>
    </div>
  );
}
