import { messageOf } from '../../shared/errors.js';
import { removalNotes } from '../../shared/removal.js';
import { counted } from '../../shared/words.js';
import { closeDialog } from '../app/view.js';
import { useFleet, useHost } from '../host/use-host.js';
import { Dialog } from '../ui/dialog.js';
import { Reading } from '../ui/reading.js';
import { useAnswer } from '../ui/use-answer.js';
import { Notes, Unsandboxed } from './notes.js';

export function RemoveLandedDialog() {
  const { api } = useHost();
  const agents = useFleet((fleet) => fleet.agents);
  const { answer, ...asking } = useAnswer('landed', (signal) =>
    api.removal.landed(undefined, { signal }),
  );
  const landed = (answer ?? []).flatMap(({ agentId, preview }) => {
    const agent = agents[agentId];
    return agent && !agent.removed ? { ...agent, preview } : [];
  });

  async function removeAll() {
    const failures = [];
    for (const { id, title } of landed) {
      const failure = await api.removal
        .remove({ id, onlyIfLanded: true })
        .then(({ teardownFailure }) => teardownFailure, messageOf);
      if (failure !== null) failures.push(`${title}: ${failure}`);
    }
    if (failures.length > 0) throw new Error(failures.join('\n\n'));
    closeDialog();
  }

  return (
    <Dialog
      title="Remove landed"
      submitLabel={landed.length > 0 ? `Remove ${counted(landed.length, 'agent')}` : undefined}
      pendingText="Removing…"
      onSubmit={removeAll}
      onClose={closeDialog}
    >
      {!answer && <Reading what="the worktrees" {...asking} />}
      {answer && (
        <p className="text-dim">
          {landed.length > 0
            ? 'All the work of these agents is in their base branch. Each can be restored.'
            : 'Nothing to remove. An agent is listed here once all its work is in its base branch.'}
        </p>
      )}
      {landed.map(({ id, title, preview }) => (
        <div key={id} className="grid gap-1 border-t pt-3">
          <p className="truncate font-medium">{title}</p>
          <Notes notes={removalNotes(preview).filter(({ isLoss }) => isLoss)} />
          {preview.teardown && (
            <p className="text-dim">
              <Unsandboxed command={preview.teardown} />
            </p>
          )}
        </div>
      ))}
    </Dialog>
  );
}
