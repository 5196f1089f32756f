import { useState } from 'react';
import type { Agent } from '../../shared/agent.js';
import type { LandingPreview } from '../../shared/landing.js';
import { counted } from '../../shared/words.js';
import { closeDialog, openDialog } from '../app/view.js';
import { useHost } from '../host/use-host.js';
import { Dialog } from '../ui/dialog.js';
import { Reading } from '../ui/reading.js';
import { useAnswer } from '../ui/use-answer.js';
import { Verbatim } from '../ui/verbatim.js';
import { CommitFields } from './commit-fields.js';

function Plan({ preview, skipCheck }: { preview: LandingPreview; skipCheck: boolean }) {
  const { files, branch, check } = preview;
  return (
    <p className="text-dim">
      One commit of {counted(files, 'file')}, merged with <Verbatim text={branch} /> as it is by
      then.{' '}
      {check === null ? (
        'The project has no check, so nothing tests the result.'
      ) : (
        <>
          <Verbatim text={check} />{' '}
          {skipCheck
            ? 'is not run, and the commit is recorded as unchecked.'
            : 'has to pass on the result before the branch moves.'}
        </>
      )}
    </p>
  );
}

function LandDialog({ agent: { id, title }, skipCheck }: { agent: Agent; skipCheck: boolean }) {
  const { api } = useHost();
  const previewing = useAnswer(id, (signal) => api.landings.preview({ id }, { signal }));
  const { answer: preview, askAgain } = previewing;
  const [typed, setTyped] = useState<string>();

  async function land() {
    if (!preview) return;
    const request = { id, tree: preview.tree, message: typed ?? preview.message, skipCheck };
    await api.landings.land(request).catch((refusal: unknown) => {
      // The files may have changed, and with them the warnings.
      askAgain();
      throw refusal;
    });
    closeDialog();
  }

  return (
    <Dialog
      title={`Land “${title}”`}
      submitLabel={skipCheck ? 'Land anyway' : 'Land'}
      canSubmit={preview !== undefined}
      onSubmit={land}
      onClose={closeDialog}
    >
      {preview && <Plan preview={preview} skipCheck={skipCheck} />}
      {preview && (
        <CommitFields preview={preview} message={typed ?? preview.message} onChange={setTyped} />
      )}
      {!preview && (
        <div className="min-h-32">
          <Reading what="the changes" {...previewing} />
        </div>
      )}
    </Dialog>
  );
}

export const offerLanding = (agent: Agent, { skipCheck = false } = {}): void =>
  openDialog(<LandDialog agent={agent} skipCheck={skipCheck} />);
