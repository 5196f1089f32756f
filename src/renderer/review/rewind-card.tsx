import { useState } from 'react';
import type { Agent } from '../../shared/agent.js';
import { counted, nameSome } from '../../shared/words.js';
import { reportRefusal } from '../app/refusals.js';
import { useHost } from '../host/use-host.js';
import { Button } from '../ui/button.js';
import { CARD } from '../ui/card.js';
import { undoRewind } from './actions.js';

export function RewindCard({ agent }: { agent: Agent }) {
  const host = useHost();
  const [isPending, setPending] = useState(false);
  if (!agent.rewound) return null;
  const { title, restored, kept } = agent.rewound;

  function undo() {
    setPending(true);
    reportRefusal(undoRewind(host, agent).finally(() => setPending(false)));
  }

  return (
    <div className={`${CARD} flex flex-wrap items-center gap-2 overflow-y-auto bg-raised`}>
      <output className="grow basis-48 text-dim">
        Rewound{title && ` to before “${title}”`}, with {counted(restored, 'file')} restored.
        {kept.length > 0 &&
          ` Left alone, as someone else may have changed them: ${nameSome(kept)}.`}
      </output>
      <Button disabled={isPending} onClick={undo}>
        Undo rewind
      </Button>
    </div>
  );
}
