import type { Agent, Problem } from '../../shared/agent.js';
import { whyHalted } from '../../shared/attention.js';
import { reportRefusal } from '../app/refusals.js';
import type { Host } from '../host/hosts.js';
import { useHost } from '../host/use-host.js';
import { reviewConfirmation } from '../setup/confirmation.js';
import { Button, ButtonRow } from '../ui/button.js';

type Remedy = (host: Host, agent: Agent) => Promise<unknown>;

const resume: Remedy = ({ api }, { id }) => api.agents.continue({ id });

/** By cause, then by the words on the button. Signing in is the account banner's job. */
const REMEDIES: Record<Problem['cause'], Record<string, Remedy>> = {
  'open-elsewhere': {
    Retry: resume,
    'Fork the thread': ({ api }, { id }) => api.agents.recover({ id, remedy: 'fork' }),
  },
  'history-gone': {
    'Start a new thread': ({ api }, { id }) => api.agents.recover({ id, remedy: 'new-thread' }),
  },
  'workspace-missing': {
    'Restore the workspace': ({ api }, { id }) =>
      api.agents.recover({ id, remedy: 'restore-workspace' }),
    Close: ({ api }, { id }) => api.agents.close({ id }),
  },
  unconfirmed: { 'Review and confirm': reviewConfirmation },
  setup: { Retry: resume, Skip: ({ api }, { id }) => api.setup.skip({ id }) },
  'sign-in': { Continue: resume },
  other: { Continue: resume },
};

/** Why the agent stands still, if it has not finished. */
export function haltOf(agent: Agent): string | null {
  if (agent.status === 'stopped') return agent.problem?.message ?? 'You ended this turn.';
  return whyHalted(agent)?.why ?? null;
}

export function Remedies({ agent }: { agent: Agent }) {
  const host = useHost();
  return (
    <ButtonRow>
      {Object.entries(REMEDIES[agent.problem?.cause ?? 'other']).map(([label, remedy]) => (
        <Button key={label} onClick={() => reportRefusal(remedy(host, agent))}>
          {label}
        </Button>
      ))}
    </ButtonRow>
  );
}
