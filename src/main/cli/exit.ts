import type { Agent } from '../../shared/agent.js';
import { codeOf, messageOf } from '../../shared/errors.js';
import { tell } from './terminal/output.js';
import { plain } from './terminal/text.js';

export const EXIT_CODES = { done: 0, failed: 1, wrongUsage: 2, needsUser: 3 } as const;

/** The command as typed cannot be carried out. */
export class UsageError extends Error {}

export function fail(error: unknown): void {
  tell(`error: ${plain(messageOf(error))}`);
  const isUsage = error instanceof UsageError || codeOf(error) === 'BAD_REQUEST';
  process.exitCode = isUsage ? EXIT_CODES.wrongUsage : EXIT_CODES.failed;
}

const waitsForUser = ({ status, problem }: Agent) =>
  status === 'needs-you' || problem?.cause === 'unconfirmed';

/** For agents that have come to rest. One that needs the user outweighs one that failed. */
export function exitCodeFor(agents: Agent[]): number {
  if (agents.some(waitsForUser)) return EXIT_CODES.needsUser;
  const isDone = agents.every(({ status }) => status === 'done' || status === 'idle');
  return isDone ? EXIT_CODES.done : EXIT_CODES.failed;
}
