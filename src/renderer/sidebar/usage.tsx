import type { UsageWindow } from '../../shared/account.js';
import { useFleet } from '../host/use-host.js';

const DAY_MINUTES = 24 * 60;

function nameOf(minutes: number | null) {
  if (minutes === null) return 'Usage';
  if (minutes === 7 * DAY_MINUTES) return 'Week';
  const [unit, length] = minutes >= DAY_MINUTES ? ['day', DAY_MINUTES] : ['hour', 60];
  return (minutes / length).toLocaleString('en', { style: 'unit', unit, unitDisplay: 'long' });
}

function Meter({ minutes, usedPercent, resetsAt }: UsageWindow) {
  return (
    <div
      className="flex h-5.5 shrink-0 items-center gap-2 px-2 text-xs text-dim"
      title={resetsAt === null ? undefined : `Resets ${new Date(resetsAt).toLocaleString()}`}
    >
      <span className="min-w-12">{nameOf(minutes)}</span>
      <span className="h-1 flex-1 overflow-hidden rounded-full bg-line">
        <span
          className={`block h-full ${usedPercent >= 90 ? 'bg-bad' : 'bg-dim'}`}
          style={{ width: `${usedPercent}%` }}
        />
      </span>
      <span className="min-w-7 text-right">{Math.round(usedPercent)}%</span>
    </div>
  );
}

export function Usage() {
  const { short, long } = useFleet(({ account }) => account.usage);
  return (
    <>
      {short && <Meter {...short} />}
      {long && <Meter {...long} />}
    </>
  );
}
