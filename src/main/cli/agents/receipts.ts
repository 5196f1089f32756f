import type { Agent } from '../../../shared/agent.js';
import {
  type CheckReport,
  type CheckState,
  explainCheck,
  holds,
  summarizeCheck,
} from '../../../shared/check.js';
import type { Api } from '../../../shared/contract.js';

const NOT_CHECKED: CheckReport = { check: null, output: '' };

/** An agent's receipt, held against its files as they are now. */
export const readCheck = async (api: Api, { id, check }: Agent): Promise<CheckReport> =>
  check ? api.checks.read({ id }) : NOT_CHECKED;

export const withFreshCheck = async (api: Api, agent: Agent): Promise<Agent> => ({
  ...agent,
  check: (await readCheck(api, agent)).check,
});

export const receiptOf = ({ check, output }: CheckReport) => ({
  status: check?.status ?? 'unchecked',
  reason: check && explainCheck(check),
  base: check?.base ?? null,
  receipt: check?.receipt ? { ...check.receipt, output } : null,
});

/** Such as "Check: npm test passed on this code (exit code 0, tree 4b825dc642)." */
export function describeCheck(check: CheckState): string {
  const { command = '', exitCode = null, tree = null } = check.receipt ?? {};
  const facts = [exitCode !== null && `exit code ${exitCode}`, tree && `tree ${tree.slice(0, 10)}`];
  const known = holds(check) ? facts.filter(Boolean).join(', ') : '';
  const verdict = ['Check:', command, summarizeCheck(check), known && `(${known})`];
  return `${verdict.filter(Boolean).join(' ')}. ${explainCheck(check) ?? ''}`.trimEnd();
}
