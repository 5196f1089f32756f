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

/** The project's check, unless there is nothing to say of it for this agent. */
function useShownCommand(agent: Agent) {
  const { check, changes, status } = agent;
  const command = useCheckCommand(agent);
  const isUnchecked = !check || check.status === 'unchecked';
  return isUnchecked && (!changes?.files || isBusy(status)) ? undefined : command;
}

/** What to do about the check that a `ReceiptLine` shows. */
export function CheckStep({ agent }: { agent: Agent }) {
  const { api } = useHost();
  const { id, check, status } = agent;
  if (!useShownCommand(agent)) return null;
  if (check?.status === 'failed') return <FailureRemedy agent={agent} />;
  if (check?.status === 'passed' || check?.isBusy || isBusy(status)) return null;
  return <Button onClick={() => reportRefusal(api.checks.start({ id }))}>Check</Button>;
}

/** An agent's check in one line, which opens its output. */
export function ReceiptLine({ agent }: { agent: Agent }) {
  const { id, check } = agent;
  const command = useShownCommand(agent);
  useFileWatch(agent);
  if (!command) return null;
  return (
    <button
      type="button"
      title={(check && explainCheck(check)) ?? 'Show the output'}
      className="group flex min-h-6 max-w-full items-center gap-1.5 rounded-sm whitespace-nowrap"
      onClick={() => openPane(id, 'check')}
    >
      <CheckIcon check={check} />
      <span className="max-w-40 min-w-10 shrink-100000 truncate">
        <Verbatim text={command} />
      </span>{' '}
      <span className="truncate text-dim group-hover:text-text">{summarizeCheck(check)}</span>
    </button>
  );
}
