import {
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleStop,
  CircleX,
  Clock,
  createLucideIcon,
  type LucideIcon,
} from 'lucide-react';
import type { Agent, AgentStatus } from '../../shared/agent.js';
import {
  callOf,
  hasUnreadResult,
  waitsForUser,
  whyHalted,
  whyStuck,
} from '../../shared/attention.js';
import { ago, MINUTE, SECOND, stopwatch } from '../text/time.js';
import { useClock } from '../ui/use-clock.js';

const Working = createLucideIcon('working', [
  ['path', { key: 'arc', d: 'M12 2A10 10 0 1 1 2 12' }],
  ['circle', { key: 'hub', cx: '12', cy: '12', r: '1' }],
]);

const Asking = createLucideIcon('asking', [
  ['path', { key: 'sign', d: 'M12 1.5 22.5 12 12 22.5 1.5 12zM12 8v4.5M12 16v.1' }],
]);

const LOOKS: Record<AgentStatus, { icon: LucideIcon; color: string; word: string }> = {
  idle: { icon: CircleDashed, color: 'text-dim', word: 'Idle' },
  queued: { icon: Clock, color: 'text-dim', word: 'Queued' },
  starting: { icon: CircleDashed, color: 'text-accent', word: 'Starting' },
  working: { icon: Working, color: 'text-accent', word: 'Working' },
  'needs-you': { icon: Asking, color: 'text-ask', word: 'Needs approval' },
  stopping: { icon: CircleStop, color: 'text-accent', word: 'Stopping' },
  done: { icon: CircleCheck, color: 'text-ok', word: 'Done' },
  stopped: { icon: CircleStop, color: 'text-dim', word: 'Stopped' },
  interrupted: { icon: CirclePause, color: 'text-ask', word: 'Interrupted' },
  failed: { icon: CircleX, color: 'text-bad', word: 'Failed' },
};

/** An agent that waits to have a command confirmed is held like a failed one, but only asks. */
export function shownStatus(agent: Agent): AgentStatus {
  const { status, problem } = agent;
  if (whyStuck(agent) && !whyHalted(agent)) return 'failed';
  return status === 'failed' && problem?.cause === 'unconfirmed' ? 'needs-you' : status;
}

function wordOf(agent: Agent) {
  const { status, landing, changes } = agent;
  if (waitsForUser(agent)) return callOf(agent);
  if (status !== 'done') return LOOKS[status].word;
  if (landing?.status === 'landing') return 'Landing';
  return landing?.status === 'landed' && changes?.files === 0 ? 'Landed' : null;
}

export function StatusIcon({ status }: { status: AgentStatus }) {
  const { icon: Icon, color } = LOOKS[status];
  return <Icon className={color} />;
}

function Elapsed({ since }: { since: number }) {
  return ` ${stopwatch(useClock(SECOND) - since)}`;
}

export function Ago({ since }: { since: number }) {
  return ` ${ago(useClock(MINUTE / 4) - since)}`;
}

export function StatusText({ agent }: { agent: Agent }) {
  const { status, since, silentSince } = agent;
  const { color, word } = LOOKS[shownStatus(agent)];
  const call = wordOf(agent);
  if (status === 'working' && silentSince !== null) {
    return (
      <span className="text-dim tabular-nums">
        Silent for
        <Elapsed since={silentSince} />
      </span>
    );
  }
  return (
    <span className={`tabular-nums ${color}`}>
      {call ?? word}
      {status === 'working' && <Elapsed since={since} />}
      {call === null && (
        <span className={hasUnreadResult(agent) ? '@max-[240px]:hidden' : ''}>
          <Ago since={since} />
        </span>
      )}
      {hasUnreadResult(agent) && <span className="font-semibold"> · unread</span>}
    </span>
  );
}
