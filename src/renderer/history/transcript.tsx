import { GitFork } from 'lucide-react';
import { createContext, use, useState } from 'react';
import { EMPTY_TIMELINE, prependOlder, type Timeline } from '../../shared/timeline.js';
import { OlderTurns } from '../conversation/older-turns.js';
import { PinnedScroller } from '../conversation/pinned-scroller.js';
import { Turns } from '../conversation/turns.js';
import { useHost } from '../host/use-host.js';
import { IconButton } from '../ui/button.js';
import { Reading } from '../ui/reading.js';
import { useAnswer } from '../ui/use-answer.js';

interface TranscriptProps {
  threadId: string;
  onFork?: (turnId: string) => void;
}

const OnFork = createContext<TranscriptProps['onFork']>(undefined);

function ForkFooter({ turnId }: { turnId: string }) {
  const onFork = use(OnFork);
  if (!onFork) return null;
  return (
    <div className="flex opacity-0 focus-within:opacity-100 hover:opacity-100 [:hover+&]:opacity-100">
      <IconButton icon={GitFork} label="Fork from this turn" onClick={() => onFork(turnId)} />
    </div>
  );
}

/** A stored thread, read only, which loads as it is scrolled. Give it the thread's id as its key. */
export function Transcript({ threadId, onFork }: TranscriptProps) {
  const { history } = useHost().api;
  const { answer: newest, ...asking } = useAnswer(threadId, () => history.read({ threadId }));
  const [extended, setExtended] = useState<Timeline>();
  const timeline = extended ?? newest ?? EMPTY_TIMELINE;
  const { turns, olderCursor } = timeline;
  const loadOlder = async (cursor: string) =>
    setExtended(prependOlder(timeline, await history.read({ threadId, cursor })));

  return (
    <PinnedScroller label="Transcript">
      {olderCursor !== null && <OlderTurns key={olderCursor} load={() => loadOlder(olderCursor)} />}
      <OnFork value={onFork}>
        <Turns turns={turns} Footer={ForkFooter} />
      </OnFork>
      {!newest && (
        <div className="pt-3">
          <Reading what="this thread" {...asking} />
        </div>
      )}
    </PinnedScroller>
  );
}
