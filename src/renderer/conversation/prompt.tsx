import { use, useState } from 'react';
import type { ItemOf } from '../../shared/timeline.js';
import { ForkButton } from '../history/fork-button.js';
import { AgentId } from '../markdown/file-link.js';
import { RewindButton } from '../review/rewind-button.js';
import { Pictures } from './pictures.js';
import { PromptBubble } from './prompt-bubble.js';
import { useFold } from './unfolding.js';

interface PromptProps {
  item: ItemOf<'user'>;
  /** Given for the prompt that began a turn, which can be rewound to or forked from. */
  turnId?: string;
}

/** The buttons are not rendered until the prompt is first pointed at or focused. */
export function Prompt({ item, turnId }: PromptProps) {
  const agentId = use(AgentId);
  const { isFound } = useFold(item.id);
  const [wasVisited, setVisited] = useState(false);
  const visit = () => setVisited(true);
  const turn = agentId !== undefined && turnId !== undefined && { agentId, turnId };
  const reach = {
    role: 'group',
    'aria-label': 'Prompt',
    tabIndex: 0,
    onPointerEnter: visit,
    onFocus: visit,
  };
  return (
    <div data-item={item.id} className="group/prompt rounded-lg" {...(turn && reach)}>
      <PromptBubble text={item.text} isWhole={isFound}>
        {turn && (
          <span className="flex w-12 shrink-0 justify-end opacity-0 group-focus-within/prompt:opacity-100 group-hover/prompt:opacity-100">
            {wasVisited && <RewindButton {...turn} />}
            {wasVisited && <ForkButton {...turn} />}
          </span>
        )}
      </PromptBubble>
      <Pictures paths={item.images} className="justify-end" />
    </div>
  );
}
