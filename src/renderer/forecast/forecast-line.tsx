import type { Agent } from '../../shared/agent.js';
import { type Forecast, seriousConflicts } from '../../shared/forecast.js';
import { showConflicts } from './conflicts-dialog.js';
import { namesOf, Rivals } from './rivals.js';

function Conflicts({ agentId, forecast }: { agentId: string; forecast: Forecast }) {
  const serious = seriousConflicts(forecast);
  const conflicts = serious.length > 0 ? serious : forecast.conflicts;
  return (
    <button
      type="button"
      title={namesOf(conflicts)}
      className="max-w-full truncate rounded-sm align-bottom underline underline-offset-2 hover:text-text"
      onClick={() => showConflicts(agentId)}
    >
      {serious.length > 0 ? 'conflicts with ' : 'only lockfiles conflict with '}
      <Rivals conflicts={conflicts} />
    </button>
  );
}

function verdictOf({ base, isStale, failure, conflicts }: Forecast) {
  if (failure !== null) return `could not be merged with ${base}`;
  if (conflicts.some(({ agentId }) => agentId === null)) return null;
  return isStale ? `trying a merge with ${base}…` : `merges cleanly into ${base}`;
}

export function ForecastLine({ agent: { id, forecast } }: { agent: Agent }) {
  if (!forecast) return null;
  const verdict = verdictOf(forecast);
  return (
    <span className="text-dim" title={forecast.failure ?? undefined}>
      {verdict}
      {verdict !== null && forecast.conflicts.length > 0 && ' · '}
      {forecast.conflicts.length > 0 && <Conflicts agentId={id} forecast={forecast} />}
    </span>
  );
}
