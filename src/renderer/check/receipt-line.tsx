import { type Agent, isBusy } from '../../shared/agent.js';
import { explainCheck, summarizeCheck } from '../../shared/check.js';
import { reportRefusal } from '../app/refusals.js';
import { useHost } from '../host/use-host.js';
import { openPane } from '../pane/pane-state.js';
import { Button } from '../ui/button.js';
import { Verbatim } from '../ui/verbatim.js';
import { CheckIcon } from './check-icon.js';
import { FailureRemedy } from './remedies.js';
import { useCheckCommand } from './use-check-command.js';
import { useFileWatch } from './use-file-watch.js';

function NextStep({ agent }: { agent: Agent }) {
  const { api } = useHost();
  const { id, check, status } = agent;
  if (check?.status === 'failed') return <FailureRemedy agent={agent} />;
  if (check?.status === 'passed' || check?.isBusy || isBusy(status)) return null;
  return <Button onClick={() => reportRefusal(api.checks.start({ id }))}>Check</Button>;
}

/** An agent's check in one line, which opens its output. */
export function ReceiptLine({ agent }: { agent: Agent }) {
  const { id, check, changes, status } = agent;
  const command = useCheckCommand(agent);
  useFileWatch(agent);
  const isUnchecked = !check || check.status === 'unchecked';
  if (!command || (isUnchecked && (!changes?.files || isBusy(status)))) return null;
  return (
    <div className="flex max-w-full flex-wrap items-center gap-x-2 gap-y-1">
      <button
        type="button"
        title={(check && explainCheck(check)) ?? 'Show the output'}
        className="group flex items-center gap-1.5 rounded-sm whitespace-nowrap"
        onClick={() => openPane(id, 'check')}
      >
        <CheckIcon check={check} />
        <span className="max-w-56 min-w-10 shrink-100000 truncate">
          <Verbatim text={command} />
        </span>{' '}
        <span className="truncate text-dim group-hover:text-text">{summarizeCheck(check)}</span>
      </button>
      <NextStep agent={agent} />
    </div>
  );
}
