import { useState } from 'react';
import { ForkButton } from '../history/fork-button.js';
import { RewindButton } from '../review/rewind-button.js';
import { PromptBubble } from './prompt-bubble.js';

interface OpeningPromptProps {
  agentId: string;
  turnId: string;
  text: string;
}

/** The prompt that began a turn. Its buttons are not rendered until it is pointed at or focused. */
export function OpeningPrompt({ agentId, turnId, text }: OpeningPromptProps) {
  const [wasVisited, setVisited] = useState(false);
  const visit = () => setVisited(true);
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- reveals buttons
    <div
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- it holds no form controls
      role="group"
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the way to its buttons
      tabIndex={0}
      aria-label="Prompt"
      className="group/prompt rounded-lg"
      onPointerEnter={visit}
      onFocus={visit}
    >
      <PromptBubble text={text}>
        <span className="flex w-12 shrink-0 justify-end opacity-0 group-focus-within/prompt:opacity-100 group-hover/prompt:opacity-100">
          {wasVisited && <RewindButton agentId={agentId} turnId={turnId} />}
          {wasVisited && <ForkButton agentId={agentId} turnId={turnId} />}
        </span>
      </PromptBubble>
    </div>
  );
}
