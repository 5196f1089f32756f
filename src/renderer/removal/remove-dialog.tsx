import { useState } from 'react';
import { type Agent, isBusy } from '../../shared/agent.js';
import { removalNotes } from '../../shared/removal.js';
import { closeDialog } from '../app/view.js';
import { useHost } from '../host/use-host.js';
import { Dialog } from '../ui/dialog.js';
import { Reading } from '../ui/reading.js';
import { useAnswer } from '../ui/use-answer.js';
import { CheckField } from '../ui/field.js';
import { Notes, Unsandboxed } from './notes.js';

export function RemoveDialog({ agent: { id, title, status } }: { agent: Agent }) {
  const { api } = useHost();
  const preview = useAnswer(id, (signal) => api.removal.preview({ id }, { signal }));
  const [skipTeardown, setSkipTeardown] = useState(false);

  async function remove() {
    const { teardownFailure } = await api.removal.remove({ id, skipTeardown });
    if (teardownFailure === null) return closeDialog();
    setSkipTeardown(true);
    throw new Error(teardownFailure);
  }

  const usualLabel = isBusy(status) ? 'Stop and remove' : 'Remove';
  return (
    <Dialog
      title={`Remove “${title}”?`}
      submitLabel={skipTeardown ? 'Remove without teardown' : usualLabel}
      canSubmit={preview.answer !== undefined}
      pendingText="Removing…"
      onSubmit={remove}
      onClose={closeDialog}
    >
      <p className="text-dim">You can restore it from “Removed” in the sidebar.</p>
      {!preview.answer && <Reading what="its files" {...preview} />}
      {preview.answer && <Notes notes={removalNotes(preview.answer)} />}
      {preview.answer?.teardown && (
        <CheckField
          label="Run teardown first"
          hint={<Unsandboxed command={preview.answer.teardown} />}
          value={!skipTeardown}
          onChange={(isWanted) => setSkipTeardown(!isWanted)}
        />
      )}
    </Dialog>
  );
}
