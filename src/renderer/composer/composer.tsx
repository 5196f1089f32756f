import { ArrowUp, X } from 'lucide-react';
import { memo, useMemo } from 'react';
import { type AgentStatus, isBusy } from '../../shared/agent.js';
import { reportRefusal } from '../app/refusals.js';
import { useDraft, useFleet, useHost } from '../host/use-host.js';
import { StopButton } from '../tile/stop-button.js';
import { IconButton } from '../ui/button.js';
import { ErrorText } from '../ui/error-text.js';
import { IS_MAC } from '../ui/keys.js';
import { useAction } from '../ui/use-action.js';
import { Choices } from './choices.js';
import { COMMANDS, dispatch } from './commands.js';
import { sendFrom } from './message.js';
import { PromptBox } from './prompt-box.js';

function placeholderFor(status: AgentStatus) {
  if (status === 'working') return `Queue, or steer with ${IS_MAC ? '⌘↵' : 'Ctrl+↵'}`;
  return isBusy(status) ? 'Queue a message' : 'Message';
}

function PlanBadge({ agentId: id }: { agentId: string }) {
  const { api } = useHost();
  if (!useFleet(({ agents }) => agents[id]?.planning)) return null;
  return (
    <button
      type="button"
      aria-label="Leave plan mode"
      className="flex h-6 items-center gap-1 rounded-md px-1.5 text-xs font-medium text-accent hover:bg-chosen"
      onClick={() => reportRefusal(api.agents.configure({ id, planning: false }))}
    >
      Plan <X />
    </button>
  );
}

interface ComposerProps {
  agentId: string;
  status: AgentStatus;
}

export const Composer = memo(function Composer({ agentId, status }: ComposerProps) {
  const host = useHost();
  const [text] = useDraft(agentId);
  const place = useMemo(() => ({ agentId }), [agentId]);
  const { run, error, clearError } = useAction();
  const send = ({ steer }: { steer: boolean }) =>
    run(() => sendFrom(host, agentId, (message) => dispatch(host, agentId, message, steer)));

  return (
    <form
      className="grid shrink-0 gap-1"
      onSubmit={(event) => {
        event.preventDefault();
        send({ steer: false });
      }}
    >
      <ErrorText>{error}</ErrorText>
      <PromptBox
        box={agentId}
        label="Message"
        placeholder={placeholderFor(status)}
        look="tile"
        place={place}
        commands={COMMANDS}
        onEdit={clearError}
        onModEnter={() => send({ steer: true })}
      >
        <div className="flex h-8.5 shrink-0 items-center gap-0.5 pr-1">
          <PlanBadge agentId={agentId} />
          <Choices agentId={agentId} />
          {(text !== '' || !isBusy(status)) && (
            <IconButton type="submit" icon={ArrowUp} label="Send" />
          )}
          {isBusy(status) && <StopButton agentId={agentId} status={status} />}
        </div>
      </PromptBox>
    </form>
  );
});
