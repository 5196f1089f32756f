import { memo } from 'react';
import { EMPTY_TIMELINE, type Turn } from '../../shared/timeline.js';
import { ErrorText } from '../ui/error-text.js';
import { OlderTurns } from './older-turns.js';
import { Outbox } from '../composer/outbox.js';
import { PinnedScroller } from './pinned-scroller.js';
import { TurnView } from './turn.js';
import { useTimeline } from './use-timeline.js';

function promptIdIn(turn: Turn | undefined) {
  const item = turn?.items.find(({ kind }) => kind === 'user');
  return item?.kind === 'user' ? item.promptId : null;
}

export const Conversation = memo(function Conversation({ agentId }: { agentId: string }) {
  const { timeline, fault, loadOlder } = useTimeline(agentId);
  const { turns, olderCursor } = timeline ?? EMPTY_TIMELINE;
  const latest = turns.at(-1);
  return (
    <PinnedScroller label="Conversation">
      {olderCursor !== null && <OlderTurns key={olderCursor} load={() => loadOlder(olderCursor)} />}
      {turns.map((turn) => (
        <TurnView key={turn.id} turn={turn} isLatest={turn === latest} agentId={agentId} />
      ))}
      <ErrorText>{fault}</ErrorText>
      <Outbox agentId={agentId} shownPromptId={promptIdIn(latest)} />
    </PinnedScroller>
  );
});
