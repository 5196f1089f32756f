import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import { reportRefusal } from '../app/refusals.js';
import { useHost } from '../host/use-host.js';
import { IconButton } from '../ui/button.js';

export function RewindButton({ agentId, turnId }: { agentId: string; turnId: string }) {
  const { api } = useHost();
  const [isPending, setPending] = useState(false);

  function rewind() {
    setPending(true);
    reportRefusal(
      api.review.rewind({ id: agentId, turn: turnId }).finally(() => setPending(false)),
    );
  }

  return <IconButton icon={Undo2} label="Rewind to here" disabled={isPending} onClick={rewind} />;
}
