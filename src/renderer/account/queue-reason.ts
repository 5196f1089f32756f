import type { Agent } from '../../shared/agent.js';
import type { Fleet } from '../../shared/fleet.js';
import { counted } from '../../shared/words.js';
import { useFleet } from '../host/use-host.js';
import { resetTime } from './reset-time.js';

function reasonIn({ account, agents, settings: { maxWorking } }: Fleet) {
  if (account.pausedUntil !== null) {
    return `Paused by the usage limit until ${resetTime(account.pausedUntil, Date.now())}`;
  }
  if (account.sandbox !== 'ready') return 'Waiting for the Windows sandbox to be set up';
  const inTurn = Object.values(agents).filter(({ status }) =>
    ['starting', 'working', 'needs-you', 'stopping'].includes(status),
  );
  if (inTurn.length < maxWorking) return null;
  return `Waiting its turn: ${counted(maxWorking, 'agent works', 'agents work')} at a time`;
}

/** Why a queued agent has not begun. */
export const useQueueReason = ({ status }: Pick<Agent, 'status'>): string | null =>
  useFleet((fleet) => (status === 'queued' ? reasonIn(fleet) : null));
