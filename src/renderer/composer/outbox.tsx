import { Clock } from 'lucide-react';
import { memo } from 'react';
import { isBusy, type Prompt } from '../../shared/agent.js';
import { useQueueReason } from '../account/queue-reason.js';
import { PromptBubble } from '../conversation/prompt-bubble.js';
import { useFleet } from '../host/use-host.js';
import { PromptImages, QueuedPrompt } from './queued-prompt.js';

interface OutboxProps {
  agentId: string;
  /** The prompt that the latest turn shows already. */
  shownPromptId: string | null;
}

export const Outbox = memo(function Outbox({ agentId, shownPromptId }: OutboxProps) {
  const { outbox = [], status } = useFleet(({ agents }) => ({
    outbox: agents[agentId]?.outbox,
    status: agents[agentId]?.status ?? 'idle',
  }));
  const reason = useQueueReason({ status });
  const isInTurn = status === 'working' || status === 'needs-you';
  const isOnItsWay = ({ attempted }: Prompt) => attempted && isBusy(status) && status !== 'queued';
  const prompts = outbox.filter(({ id }) => id !== shownPromptId);
  const queue = prompts.filter((prompt) => !isOnItsWay(prompt));

  return (
    <>
      {prompts.filter(isOnItsWay).map(({ id, text, images }) => (
        <div key={id}>
          <PromptBubble text={text}>
            {/* Delayed, since a turn's own prompt is here too for a moment. */}
            {isInTurn && (
              <span className="shrink-0 text-xs text-dim transition-[visibility] delay-700 duration-0 starting:invisible">
                Sending
              </span>
            )}
          </PromptBubble>
          <PromptImages images={images} />
        </div>
      ))}
      {queue.length > 0 && (
        <ol aria-label="Queue">
          {queue.map((prompt) => (
            <QueuedPrompt key={prompt.id} {...{ agentId, prompt, queue }} canSteer={isInTurn} />
          ))}
        </ol>
      )}
      {reason !== null && (
        <p className="mt-1 flex items-center gap-2 text-dim">
          <Clock />
          {reason}
        </p>
      )}
    </>
  );
});
