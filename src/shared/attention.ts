import { type Agent, isBusy, type Problem } from './agent.js';
import { isFailing } from './check.js';
import type { Fleet } from './fleet.js';

/** The agents that can call for the user's attention, whatever their project. */
export const openAgents = (fleet: Fleet): Agent[] =>
  Object.values(fleet.agents).filter((agent) => !agent.closed);

const FAILURES: Partial<Record<Problem['cause'], string>> = {
  unconfirmed: 'Needs confirmation',
  setup: 'Set-up failed',
};

interface Stuck {
  what: string;
  why: string;
}

/** Why an agent's turn came to no good end, if it did not. */
export function whyHalted({ status, problem }: Agent): Stuck | null {
  if (status === 'failed') {
    return {
      what: FAILURES[problem?.cause ?? 'other'] ?? 'Failed',
      why: problem?.message ?? 'This turn ended in an error.',
    };
  }
  if (status === 'interrupted') {
    return { what: 'Interrupted', why: problem?.message ?? 'This turn was cut short.' };
  }
  return null;
}

/** Why the work of an agent at rest cannot go on to its base, if it cannot. */
function whyHeldBack({ status, landing, check, changes }: Agent): Stuck | null {
  if (isBusy(status) || landing?.status === 'landing') return null;
  if (landing?.status === 'set-aside') return { what: 'Did not land', why: landing.reason };
  // With no changes left, the user has landed the work in spite of its check, or discarded it.
  if (!isFailing(check) || !changes?.files) return null;
  return { what: 'Check failed', why: `${check?.receipt?.command} fails on this code.` };
}

/** Why an agent cannot go on until the user steps in, if it cannot. */
export const whyStuck = (agent: Agent): Stuck | null => whyHalted(agent) ?? whyHeldBack(agent);

export const waitsForUser = (agent: Agent): boolean =>
  agent.asks.length > 0 || whyStuck(agent) !== null;

export const hasUnreadResult = (agent: Agent): boolean =>
  agent.unread && agent.status === 'done' && !waitsForUser(agent);

/** In a turn, and waiting for nobody. */
export const isUnderWay = ({ status }: Agent): boolean =>
  ['starting', 'working', 'stopping'].includes(status);

/** No agent counts twice. */
export interface Tally {
  working: number;
  queued: number;
  waiting: number;
  unread: number;
}

export const tallyOf = (agents: Agent[]): Tally => ({
  working: agents.filter(isUnderWay).length,
  queued: agents.filter(({ status }) => status === 'queued').length,
  waiting: agents.filter(waitsForUser).length,
  unread: agents.filter(hasUnreadResult).length,
});

export const needYou = (count: number): string => `${count} ${count === 1 ? 'needs' : 'need'} you`;

const ASKING = { approval: 'Needs approval', questions: 'Has a question', form: 'Has a form' };

/** A few words of Weft's own on what an agent has for the user, if anything. */
export function callOf(agent: Agent): string | null {
  const [ask] = agent.asks;
  if (ask) return ASKING[ask.kind];
  return whyStuck(agent)?.what ?? (hasUnreadResult(agent) ? 'Done' : null);
}
