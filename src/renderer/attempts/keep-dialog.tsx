import { useState } from 'react';
import { type Agent, isBusy } from '../../shared/agent.js';
import { messageOf } from '../../shared/errors.js';
import { removalNotes } from '../../shared/removal.js';
import { counted } from '../../shared/words.js';
import { closeDialog, showAgent } from '../app/view.js';
import { fleetOf, useHost } from '../host/use-host.js';
import { Notes, Unsandboxed } from '../removal/notes.js';
import { Dialog } from '../ui/dialog.js';
import { CheckField } from '../ui/field.js';
import { Reading } from '../ui/reading.js';
import { useAnswer } from '../ui/use-answer.js';

interface KeepDialogProps {
  kept: Agent;
  others: Agent[];
  onCancel: () => void;
}

export function KeepDialog({ kept, others, onCancel }: KeepDialogProps) {
  const host = useHost();
  const { api } = host;
  const { answer, ...asking } = useAnswer(kept.id, (signal) =>
    Promise.all(
      others.map(async (agent) => ({
        ...agent,
        preview: await api.removal.preview({ id: agent.id }, { signal }),
      })),
    ),
  );
  const [skipTeardown, setSkipTeardown] = useState(false);
  const teardown = answer?.find(({ preview }) => preview.teardown)?.preview.teardown;

  async function removeOthers() {
    const failures = [];
    for (const { id, title } of others) {
      // An earlier try may have got this far.
      if (fleetOf(host).agents[id]?.removed) continue;
      const failure = await api.removal
        .remove({ id, skipTeardown })
        .then(({ teardownFailure }) => teardownFailure, messageOf);
      if (failure !== null) failures.push(`${title}: ${failure}`);
    }
    if (failures.length > 0) throw new Error(failures.join('\n\n'));
    closeDialog();
    showAgent(kept);
  }

  return (
    <Dialog
      title={`Keep “${kept.title}”?`}
      submitLabel={`Remove ${counted(others.length, 'other attempt')}`}
      canSubmit={answer !== undefined}
      pendingText="Removing…"
      onSubmit={removeOthers}
      onClose={onCancel}
    >
      <p className="text-dim">You can restore the others from “Removed” in the sidebar.</p>
      {!answer && <Reading what="their files" {...asking} />}
      {answer?.map(({ id, title, status, preview }) => (
        <div key={id} className="grid gap-1 border-t pt-3">
          <p className="font-medium">{title}</p>
          {isBusy(status) && <p className="text-dim">It is at work, and will be stopped.</p>}
          <Notes notes={removalNotes(preview)} />
        </div>
      ))}
      {teardown && (
        <CheckField
          label="Run teardown first"
          hint={<Unsandboxed command={teardown} />}
          value={!skipTeardown}
          onChange={(isWanted) => setSkipTeardown(!isWanted)}
        />
      )}
    </Dialog>
  );
}
