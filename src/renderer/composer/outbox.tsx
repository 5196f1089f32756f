import { X } from 'lucide-react';
import { memo } from 'react';
import { isBusy } from '../../shared/agent.js';
import { reportRefusal } from '../app/refusals.js';
import { useFleet, useHost } from '../host/use-host.js';
import { IconButton } from '../ui/button.js';
import { PromptBubble } from '../conversation/prompt-bubble.js';

interface OutboxProps {
  agentId: string;
  /** The prompt that the latest turn shows already. */
  shownPromptId: string | null;
}

export const Outbox = memo(function Outbox({ agentId, shownPromptId }: OutboxProps) {
  const { api } = useHost();
  const { outbox, status } = useFleet(({ agents }) => ({
    outbox: agents[agentId]?.outbox,
    status: agents[agentId]?.status ?? 'idle',
  }));
  const remove = (promptId: string) => reportRefusal(api.agents.unqueue({ id: agentId, promptId }));

  return outbox?.map(({ id, text, attempted }, at) => {
    if (id === shownPromptId) return null;
    const isOnItsWay = attempted ? isBusy(status) : at === 0 && status === 'starting';
    return (
      <PromptBubble key={id} text={text}>
        {!isOnItsWay && (
          <span className="flex shrink-0 items-center gap-1 text-xs text-dim">
            Queued
            <IconButton icon={X} label="Remove from the queue" onClick={() => remove(id)} />
          </span>
        )}
      </PromptBubble>
    );
  });
});
