import { counted } from '../../shared/words.js';
import { closeDialog, openDialog } from '../app/view.js';
import { fleetOf, useHost } from '../host/use-host.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Reading } from '../ui/reading.js';
import { useAnswer } from '../ui/use-answer.js';
import { RemoveDialog } from './remove-dialog.js';
import { RemoveLandedDialog } from './remove-landed-dialog.js';
import { sizeOf } from './size.js';

export function DiskDialog() {
  const host = useHost();
  const { answer, ...asking } = useAnswer('disk', (signal) =>
    host.api.removal.measure(undefined, { signal }),
  );
  const worktrees = (answer?.worktrees ?? []).flatMap(({ agentId, bytes }) => {
    const agent = fleetOf(host).agents[agentId];
    return agent ? { agent, bytes } : [];
  });
  const total = worktrees.reduce((sum, { bytes }) => sum + bytes, 0);
  return (
    <Dialog
      title="Disk use"
      submitLabel="Remove landed…"
      onSubmit={() => Promise.resolve(openDialog(<RemoveLandedDialog />))}
      onClose={closeDialog}
    >
      {answer ? (
        <p className="text-dim">
          {sizeOf(total)} in {counted(worktrees.length, 'worktree')}, with{' '}
          {sizeOf(answer.freeBytes)} free.
        </p>
      ) : (
        <Reading what="the sizes of the worktrees" {...asking} />
      )}
      <ul className="empty:hidden">
        {worktrees.map(({ agent, bytes }) => (
          <li key={agent.id} className="flex items-center gap-3 border-t py-1.5">
            <span className="grow truncate">
              {agent.title} {agent.closed && <span className="text-dim">(closed)</span>}
            </span>
            <span className="shrink-0 text-dim tabular-nums">{sizeOf(bytes)}</span>
            <Button
              aria-label={`Remove ${agent.title}`}
              onClick={() => openDialog(<RemoveDialog agent={agent} />)}
            >
              Remove…
            </Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
