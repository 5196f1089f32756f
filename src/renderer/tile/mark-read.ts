import { useEffect } from 'react';
import { reportRefusal } from '../app/refusals.js';
import { useView } from '../app/view.js';
import { useHost } from '../host/use-host.js';
import { useIsLooking } from '../notifications/looking.js';

/** Mounted while an unread result is on the current tile. It counts once the user is looking. */
export function MarkRead({ agentId }: { agentId: string }): null {
  const { api } = useHost();
  const isCovered = useView((view) => view.dialog !== null);
  const isSeen = useIsLooking() && !isCovered;
  useEffect(() => {
    if (isSeen) reportRefusal(api.agents.markRead({ id: agentId }));
  }, [api, agentId, isSeen]);
  return null;
}
