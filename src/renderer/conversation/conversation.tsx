import { memo, use, useEffect, useState } from 'react';
import { EMPTY_TIMELINE, type Turn } from '../../shared/timeline.js';
import { useView } from '../app/view.js';
import { Outbox } from '../composer/outbox.js';
import { useFleet } from '../host/use-host.js';
import { AgentId } from '../markdown/file-link.js';
import { ErrorText } from '../ui/error-text.js';
import { FindBar } from './find-bar.js';
import { shownConversations, useFinding } from './find-state.js';
import type { Match } from './matches.js';
import { OlderTurns } from './older-turns.js';
import { PinnedScroller } from './pinned-scroller.js';
import { ImplementPlan } from './plan.js';
import { SubThread } from './sub-agent.js';
import { Turns } from './turns.js';
import { useTimeline } from './use-timeline.js';

function promptIdIn(turn: Turn | undefined) {
  const item = turn?.items.find(({ kind }) => kind === 'user');
  return item?.kind === 'user' ? item.promptId : null;
}

const endsInProposal = (turn: Turn | undefined) =>
  turn?.state === 'done' && turn.items.some(({ kind }) => kind === 'proposal');

function SubAgentTurns({ threadId }: { threadId: string }) {
  const { timeline, fault, loadOlder } = useTimeline(use(AgentId) ?? '', { subAgent: threadId });
  const { turns, olderCursor } = timeline ?? EMPTY_TIMELINE;
  return (
    <>
      {olderCursor !== null && <OlderTurns key={olderCursor} load={() => loadOlder(olderCursor)} />}
      {timeline?.turns.length === 0 && <p className="text-dim">Nothing to show yet.</p>}
      <Turns turns={turns} />
      <ErrorText>{fault}</ErrorText>
    </>
  );
}

const renderSubThread = (threadId: string) => <SubAgentTurns threadId={threadId} />;

export const Conversation = memo(function Conversation({ agentId }: { agentId: string }) {
  const isFinding = useFinding((finding) => finding.agentId === agentId);
  const isCovered = useView((view) => view.isMaximized && view.currentId !== agentId);
  const isWorking = useFleet(({ agents }) => agents[agentId]?.status === 'working');
  const [isAway, setAway] = useState(false);
  // Catching up brings only the newest turns, which would lose a reader's place in older ones.
  const mayShed = !isAway && !isFinding;
  const isPaused = isCovered && isWorking && mayShed;
  const {
    timeline = EMPTY_TIMELINE,
    fault,
    loadOlder,
  } = useTimeline(agentId, { isPaused, mayShed });
  const [found, setFound] = useState<Match>();
  const { turns, olderCursor } = timeline;
  const latest = turns.at(-1);

  useEffect(() => {
    shownConversations.add(agentId);
    return () => void shownConversations.delete(agentId);
  }, [agentId]);

  return (
    <AgentId value={agentId}>
      {isFinding && (
        <FindBar timeline={timeline} loadOlder={loadOlder} found={found} onFound={setFound} />
      )}
      <PinnedScroller label="Conversation" onAway={setAway}>
        {olderCursor !== null && (
          <OlderTurns key={olderCursor} load={() => loadOlder(olderCursor)} />
        )}
        <SubThread value={renderSubThread}>
          <Turns turns={turns} isOnTile found={isFinding ? found : undefined} />
        </SubThread>
        {endsInProposal(latest) && <ImplementPlan agentId={agentId} />}
        <ErrorText>{fault}</ErrorText>
        <Outbox agentId={agentId} shownPromptId={promptIdIn(latest)} />
      </PinnedScroller>
    </AgentId>
  );
});
