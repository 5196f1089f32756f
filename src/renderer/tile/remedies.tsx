import type { Agent, AgentStatus, Problem } from '../../shared/agent.js';
import type { Api } from '../../shared/contract.js';
import { reportRefusal } from '../app/refusals.js';
import { useHost } from '../host/use-host.js';
import { Button, ButtonRow } from '../ui/button.js';

type Remedy = (agents: Api['agents'], id: string) => Promise<unknown>;

const resume: Remedy = (agents, id) => agents.continue({ id });

/** By cause, then by the words on the button. Signing in is the account banner's job. */
const REMEDIES: Record<Problem['cause'], Record<string, Remedy>> = {
  'open-elsewhere': {
    Retry: resume,
    'Fork the thread': (agents, id) => agents.recover({ id, remedy: 'fork' }),
  },
  'history-gone': {
    'Start a new thread': (agents, id) => agents.recover({ id, remedy: 'new-thread' }),
  },
  'workspace-missing': {
    'Restore the workspace': (agents, id) => agents.recover({ id, remedy: 'restore-workspace' }),
    Close: (agents, id) => agents.close({ id }),
  },
  unconfirmed: { Retry: resume },
  setup: { Retry: resume },
  'sign-in': { Continue: resume },
  other: { Continue: resume },
};

const HALTS: Partial<Record<AgentStatus, string>> = {
  stopped: 'You ended this turn.',
  interrupted: 'This turn was cut short.',
  failed: 'This turn ended in an error.',
};

/** Why the agent stands still, if it has not finished. */
export function haltOf({ status, problem }: Agent): string | null {
  const halt = HALTS[status];
  return halt === undefined ? null : (problem?.message ?? halt);
}

export function Remedies({ agent }: { agent: Agent }) {
  const { api } = useHost();
  return (
    <ButtonRow>
      {Object.entries(REMEDIES[agent.problem?.cause ?? 'other']).map(([label, remedy]) => (
        <Button key={label} onClick={() => reportRefusal(remedy(api.agents, agent.id))}>
          {label}
        </Button>
      ))}
    </ButtonRow>
  );
}
