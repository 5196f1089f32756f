import { Bot } from 'lucide-react';
import { createContext, type ReactNode, use } from 'react';
import type { ItemOf } from '../../shared/timeline.js';
import { Step } from './step.js';
import { useFold } from './unfolding.js';

/** Renders a sub-agent's thread. It is handed down, since threads hold items that hold threads. */
export const SubThread = createContext<((threadId: string) => ReactNode) | undefined>(undefined);

export function SubAgent({ item: { id, label, state, threadId } }: { item: ItemOf<'sub-agent'> }) {
  const renderThread = use(SubThread);
  return (
    <Step fold={useFold(id)} icon={Bot} state={state} title={<span data-searched>{label}</span>}>
      {threadId !== null && renderThread && (
        <div data-sub-agent className="mb-1 ml-1.5 border-l pl-3.5">
          {renderThread(threadId)}
        </div>
      )}
    </Step>
  );
}
