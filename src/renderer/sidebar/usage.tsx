import { useDeferredValue } from 'react';
import type { UsageWindow } from '../../shared/account.js';
import { counted } from '../../shared/words.js';
import { resetTime } from '../account/reset-time.js';
import { useFleet } from '../host/use-host.js';
import { MINUTE } from '../text/time.js';
import { useClock } from '../ui/use-clock.js';

const DAY_MINUTES = 24 * 60;

function nameOf(minutes: number | null) {
  if (minutes === null) return 'Usage';
  if (minutes === 7 * DAY_MINUTES) return 'Week';
  const [unit, length] = minutes >= DAY_MINUTES ? ['day', DAY_MINUTES] : ['hour', 60];
  return counted(Number((minutes / length).toFixed(1)), unit);
}

function Meter({ minutes, usedPercent, resetsAt }: UsageWindow) {
  const now = useClock(MINUTE);
  // The figure of a window that has reset says nothing, and the next turn brings a new one.
  const hasReset = resetsAt !== null && resetsAt <= now;
  const percent = hasReset ? 0 : Math.min(Math.round(usedPercent), 100);
  return (
    <div className="shrink-0 px-2 py-0.5 text-xs text-dim">
      <div className="flex items-center gap-2">
        <span className="min-w-12">{nameOf(minutes)}</span>
        <span className="h-1 flex-1 overflow-hidden rounded-full bg-line">
          <span
            className={`block h-full ${percent >= 90 ? 'bg-bad' : 'bg-dim'}`}
            style={{ width: `${percent}%` }}
          />
        </span>
        <span className="min-w-7 text-right">{percent}%</span>
      </div>
      {resetsAt !== null && !hasReset && (
        <p className="truncate text-[11px]/4">Resets {resetTime(resetsAt, now)}</p>
      )}
    </div>
  );
}

export function Usage() {
  const usage = useFleet(({ account }) => account.usage);
  // The first use of a locale takes most of a frame, which the wall should not wait for.
  const { short, long } = useDeferredValue(usage, {});
  return (
    <>
      {short && <Meter {...short} />}
      {long && <Meter {...long} />}
    </>
  );
}
