import { use, useState } from 'react';
import { EMPTY_TIMELINE, type Turn } from '../../shared/timeline.js';
import { Outbox } from '../composer/outbox.js';
import { AgentId } from '../markdown/file-link.js';
import { Reading } from '../ui/reading.js';
import { FindBar } from './find-bar.js';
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
      {(!timeline || fault !== null) && <Reading what="the sub-agent’s thread" error={fault} />}
    </>
  );
}

const renderSubThread = (threadId: string) => <SubAgentTurns threadId={threadId} />;

interface ConversationViewProps extends ReturnType<typeof useTimeline> {
  agentId: string;
  isFinding: boolean;
  onAway: (isAway: boolean) => void;
}

export default function ConversationView(props: ConversationViewProps) {
  const { agentId, timeline = EMPTY_TIMELINE, fault, loadOlder, isFinding, onAway } = props;
  const [found, setFound] = useState<Match>();
  const { turns, olderCursor } = timeline;
  const latest = turns.at(-1);
  return (
    <AgentId value={agentId}>
      {isFinding && (
        <FindBar timeline={timeline} loadOlder={loadOlder} found={found} onFound={setFound} />
      )}
      <PinnedScroller label="Conversation" onAway={onAway}>
        {olderCursor !== null && (
          <OlderTurns key={olderCursor} load={() => loadOlder(olderCursor)} />
        )}
        <SubThread value={renderSubThread}>
          <Turns turns={turns} isOnTile found={isFinding ? found : undefined} />
        </SubThread>
        {endsInProposal(latest) && <ImplementPlan agentId={agentId} />}
        {(!props.timeline || fault !== null) && (
          <div className="pt-3">
            <Reading what="the conversation" error={fault} />
          </div>
        )}
        <Outbox agentId={agentId} shownPromptId={promptIdIn(latest)} />
      </PinnedScroller>
    </AgentId>
  );
}
