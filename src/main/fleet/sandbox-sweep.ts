import { endStuckSandboxes } from '../codex/orphans.js';
import { Alarm } from './alarm.js';
import type { Feature } from './feature.js';

/** Lets the children of an earlier host, or of a stopped turn, exit first. */
const DELAY_MS = 3000;

/** Clears away the sandboxes that a turn or an earlier host has left stuck. */
export function sandboxSweep(home: string): Feature {
  const alarm = new Alarm(DELAY_MS, () => void endStuckSandboxes(home));
  alarm.start();
  return { afterTurn: () => alarm.start(), close: async () => alarm.cancel() };
}
