import { ArrowUp } from 'lucide-react';
import { memo } from 'react';
import { type AgentStatus, isBusy } from '../../shared/agent.js';
import { promptFault } from '../../shared/limits.js';
import { useDraft, useHost } from '../host/use-host.js';
import { IconButton } from '../ui/button.js';
import { ErrorText } from '../ui/error-text.js';
import { submitOnEnter } from '../ui/keys.js';
import { useAction } from '../ui/use-action.js';
import { StopButton } from '../tile/stop-button.js';

interface ComposerProps {
  agentId: string;
  status: AgentStatus;
}

export const Composer = memo(function Composer({ agentId, status }: ComposerProps) {
  const { api, drafts } = useHost();
  const [text, type] = useDraft(agentId);
  const { run, error, clearError } = useAction();

  async function send() {
    const fault = promptFault(text);
    if (fault) throw new Error(fault);
    await drafts.submit(agentId, text, () => api.agents.send({ id: agentId, text }));
  }

  return (
    <form
      className="grid shrink-0 gap-1"
      onSubmit={(event) => {
        event.preventDefault();
        run(send);
      }}
    >
      <ErrorText>{error}</ErrorText>
      <div className="flex items-end rounded-lg border has-[textarea:focus]:border-accent">
        <textarea
          aria-label="Message"
          placeholder={isBusy(status) ? 'Queue a message' : 'Message'}
          rows={1}
          className="field-sizing-content max-h-28 flex-1 resize-none px-2.5 py-[7px] outline-none"
          value={text}
          onChange={(event) => {
            clearError();
            type(event.target.value);
          }}
          onKeyDown={submitOnEnter}
        />
        <div className="flex h-8.5 shrink-0 items-center gap-1 pr-1">
          {(text !== '' || !isBusy(status)) && (
            <IconButton type="submit" icon={ArrowUp} label="Send" />
          )}
          {isBusy(status) && <StopButton agentId={agentId} status={status} />}
        </div>
      </div>
    </form>
  );
});
