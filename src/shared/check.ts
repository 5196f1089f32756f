import type { z } from 'zod';
import type { receiptSchema } from './outcome-schemas.js';

/** The result of a project's check, tied to the code that it ran on. */
export type Receipt = z.infer<typeof receiptSchema>;

export const hasPassed = ({ exitCode }: Pick<Receipt, 'exitCode'>): boolean => exitCode === 0;

export type CheckStatus =
  | 'unchecked'
  | 'waiting'
  | 'running'
  | 'passed'
  | 'failed'
  | 'stale'
  | 'blocked';

/** Where an agent's check stands. Null in its place means that none has run. */
export interface CheckState {
  /** `passed` and `failed` hold for the present code and command. `blocked`: it could not run. */
  status: CheckStatus;
  /** The latest one, whatever the status. */
  receipt: Omit<Receipt, 'output'> | null;
  /** Why it is stale or blocked, or why the base could not be tried. */
  reason: string | null;
  /** How the same command does without the agent's work. Looked into after a failure. */
  base: 'running' | 'passed' | 'failed' | null;
  /** The automatic fixes since the user's last prompt. */
  fixRounds: number;
  /** More follows without the user: a run, a verdict on the base, or an automatic fix. */
  isBusy: boolean;
}

/** An agent's check, with what its latest receipt printed. */
export interface CheckReport {
  check: CheckState | null;
  output: string;
}

/** How a check ended, to follow its command in a sentence. */
export function endingOf({ exitCode }: Pick<Receipt, 'exitCode'>): string {
  if (exitCode === null) return 'ran out of time';
  return exitCode === 0 ? 'passed' : `failed with exit code ${exitCode}`;
}

export const isUnderWay = (status?: string) => status === 'waiting' || status === 'running';

/** Whether its receipt speaks of the code as it is now. */
export const holds = (check: CheckState | null): boolean =>
  check?.status === 'passed' || check?.status === 'failed';

const SUMMARIES = {
  unchecked: 'not run yet',
  waiting: 'waiting for other checks',
  running: 'running…',
  stale: 'out of date',
  blocked: 'could not run',
};

/** A few words, to follow the command. */
export function summarizeCheck(check: CheckState | null): string {
  if (!check) return SUMMARIES.unchecked;
  const { status, receipt, base } = check;
  if (status === 'passed') return receipt?.tree ? 'passed on this code' : 'passed';
  if (status !== 'failed') return SUMMARIES[status];
  const ending = receipt?.exitCode === null ? 'ran out of time' : 'failed';
  if (receipt?.refused) return `${ending} · likely the sandbox`;
  if (base === 'running') return `${ending} · trying the base…`;
  return base === 'failed' ? `${ending} · the base fails too` : ending;
}

const REFUSALS = {
  network: 'The sandbox probably refused it the network, which includes local ports and sockets.',
  write: 'The sandbox probably refused it a write outside the workspace.',
};

/** What there is to say beyond the status: why it is so, or why the agent may not be to blame. */
export function explainCheck({ status, receipt, reason, base }: CheckState): string | null {
  if (status !== 'failed') return reason;
  if (receipt?.refused) return REFUSALS[receipt.refused];
  if (base === 'failed') return 'It fails on the base too, without this agent’s work.';
  return base === 'passed' ? 'It passes on the base.' : reason;
}

export const isFailing = (check: CheckState | null): boolean =>
  check?.status === 'failed' && !check.isBusy;
