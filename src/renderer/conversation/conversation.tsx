import { memo, useEffect, useState } from 'react';
import { useView } from '../app/view.js';
import { useFleet } from '../host/use-host.js';
import { onDemand } from '../ui/on-demand.js';
import { shownConversations, useFinding } from './find-state.js';
import { useTimeline } from './use-timeline.js';

/** Its code loads while the host reads the thread, and a wall of small tiles needs none of it. */
const View = onDemand(() => import('./conversation-view.js'), <div className="flex-1" />);

export const Conversation = memo(function Conversation({ agentId }: { agentId: string }) {
  const isFinding = useFinding((finding) => finding.agentId === agentId);
  const isCovered = useView((view) => view.isMaximized && view.currentId !== agentId);
  const isWorking = useFleet(({ agents }) => agents[agentId]?.status === 'working');
  const [isAway, setAway] = useState(false);
  // Catching up brings only the newest turns, which would lose a reader's place in older ones.
  const mayShed = !isAway && !isFinding;
  const isPaused = isCovered && isWorking && mayShed;
  const followed = useTimeline(agentId, { isPaused, mayShed });

  useEffect(() => {
    shownConversations.add(agentId);
    return () => void shownConversations.delete(agentId);
  }, [agentId]);

  return <View {...followed} agentId={agentId} isFinding={isFinding} onAway={setAway} />;
});
