import { ChevronDown, ChevronUp, CornerDownRight, type LucideIcon, Pencil, X } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import type { Prompt } from '../../shared/agent.js';
import { reportRefusal } from '../app/refusals.js';
import { PromptBubble } from '../conversation/prompt-bubble.js';
import { useHost } from '../host/use-host.js';
import { IconButton } from '../ui/button.js';
import { areaIdOf } from './prompt-box.js';
import { QueueEditor } from './queue-editor.js';
import { Thumbnail } from './thumbnail.js';

export function PromptImages({ images }: Pick<Prompt, 'images'>) {
  if (!images) return null;
  return (
    <div className="mt-1 flex flex-wrap justify-end gap-1">
      {images.map((name) => (
        <Thumbnail key={name} name={name} />
      ))}
    </div>
  );
}

interface QueuedPromptProps {
  agentId: string;
  prompt: Prompt;
  /** All that wait, this one included. */
  queue: Prompt[];
  canSteer: boolean;
}

export function QueuedPrompt({ agentId, prompt, queue, canSteer }: QueuedPromptProps) {
  const { agents } = useHost().api;
  const [isEditing, setEditing] = useState(false);
  const own = { id: agentId, promptId: prompt.id };
  const at = queue.indexOf(prompt);

  function move(by: -1 | 1) {
    if (!queue[at + by]) return;
    const beforeId = queue[by < 0 ? at - 1 : at + 2]?.id ?? null;
    reportRefusal(agents.moveQueued({ ...own, beforeId }));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!event.altKey || (event.key !== 'ArrowUp' && event.key !== 'ArrowDown')) return;
    event.preventDefault();
    move(event.key === 'ArrowUp' ? -1 : 1);
  }

  /** The control that has the keyboard is about to go. */
  const focusMessageBox = () => document.getElementById(areaIdOf(agentId))?.focus();

  function leaveQueue(request: Promise<unknown>) {
    focusMessageBox();
    reportRefusal(request);
  }

  function endEditing() {
    focusMessageBox();
    setEditing(false);
  }

  const button = (label: string, icon: LucideIcon, onClick: () => void) => (
    <IconButton {...{ label, icon, onClick, onKeyDown }} />
  );

  return (
    <li>
      {isEditing ? (
        <QueueEditor agentId={agentId} prompt={prompt} onDone={endEditing} />
      ) : (
        <>
          <PromptBubble text={prompt.text} />
          <PromptImages images={prompt.images} />
          <div className="flex items-center justify-end text-xs text-dim">
            <span className="mr-1">Queued</span>
            {canSteer && button('Steer now', CornerDownRight, () => leaveQueue(agents.steer(own)))}
            {button('Edit', Pencil, () => setEditing(true))}
            {queue.length > 1 && button('Move up', ChevronUp, () => move(-1))}
            {queue.length > 1 && button('Move down', ChevronDown, () => move(1))}
            {button('Remove from the queue', X, () => leaveQueue(agents.unqueue(own)))}
          </div>
        </>
      )}
    </li>
  );
}
