import { GitFork } from 'lucide-react';
import { useState } from 'react';
import { EMPTY_TIMELINE, prependOlder, type Timeline } from '../../shared/timeline.js';
import { OlderTurns } from '../conversation/older-turns.js';
import { PinnedScroller } from '../conversation/pinned-scroller.js';
import { TurnView } from '../conversation/turn.js';
import { useHost } from '../host/use-host.js';
import { IconButton } from '../ui/button.js';
import { ErrorText } from '../ui/error-text.js';
import { useAnswer } from '../ui/use-answer.js';

interface TranscriptProps {
  threadId: string;
  onFork?: (turnId: string) => void;
}

/** A stored thread, read only, which loads as it is scrolled. Give it the thread's id as its key. */
export function Transcript({ threadId, onFork }: TranscriptProps) {
  const { history } = useHost().api;
  const { answer: newest, error } = useAnswer(threadId, () => history.read({ threadId }));
  const [extended, setExtended] = useState<Timeline>();
  const timeline = extended ?? newest ?? EMPTY_TIMELINE;
  const { turns, olderCursor } = timeline;
  const loadOlder = async (cursor: string) =>
    setExtended(prependOlder(timeline, await history.read({ threadId, cursor })));

  return (
    <PinnedScroller label="Transcript">
      {olderCursor !== null && <OlderTurns key={olderCursor} load={() => loadOlder(olderCursor)} />}
      {turns.map((turn) => (
        <div key={turn.id} className="group/turn">
          <TurnView turn={turn} isLatest={false} />
          {onFork && (
            <div className="flex opacity-0 group-hover/turn:opacity-100 focus-within:opacity-100">
              <IconButton
                icon={GitFork}
                label="Fork from this turn"
                onClick={() => onFork(turn.id)}
              />
            </div>
          )}
        </div>
      ))}
      <ErrorText>{error}</ErrorText>
    </PinnedScroller>
  );
}
