import { TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import type { Agent } from '../../shared/agent.js';
import { isLive, type PushPreview } from '../../shared/pull-request.js';
import { counted } from '../../shared/words.js';
import { reportRefusal } from '../app/refusals.js';
import { closeDialog, openDialog, useView } from '../app/view.js';
import { useHost } from '../host/use-host.js';
import { CommitFields } from '../landing/commit-fields.js';
import { Dialog } from '../ui/dialog.js';
import { CheckField } from '../ui/field.js';
import { Reading } from '../ui/reading.js';
import { useAnswer } from '../ui/use-answer.js';
import { Verbatim } from '../ui/verbatim.js';

const MAX_LISTED = 20;

function Plan({ preview: { files, target, isUpdate, workflows } }: { preview: PushPreview }) {
  return (
    <>
      <p className="text-dim">
        One commit of {counted(files, 'file')}, pushed to {isUpdate ? 'its' : 'a'} branch for{' '}
        <Verbatim text={target} />.
        {!isUpdate && ' The first line is the title, and the rest the description.'}
      </p>
      {workflows.length > 0 && (
        <div role="note" className="flex gap-2 rounded-lg bg-ask-soft p-2.5">
          <TriangleAlert className="mt-0.5 text-ask" />
          <div>
            <p className="font-medium">
              It changes CI workflows, which can read the repository’s secrets. Read them first.
            </p>
            <ul className="wrap-anywhere">
              {workflows.slice(0, MAX_LISTED).map((path) => (
                <li key={path}>
                  <Verbatim text={path} />
                </li>
              ))}
              {workflows.length > MAX_LISTED && <li>and {workflows.length - MAX_LISTED} more</li>}
            </ul>
          </div>
        </div>
      )}
    </>
  );
}

function PushDialog({ agent: { id, title, pullRequest } }: { agent: Agent }) {
  const { api } = useHost();
  const previewing = useAnswer(id, (signal) => api.pullRequests.preview({ id }, { signal }));
  const { answer: preview, askAgain } = previewing;
  const [typed, setTyped] = useState<string>();

  const [pushesTurns, setPushesTurns] = useState(isLive(pullRequest) && !!pullRequest?.pushesTurns);

  async function push() {
    if (!preview) return;
    const { tree, isUpdate, message } = preview;
    const { dialog } = useView.getState();

    const pushing = api.pullRequests.push({
      id,
      tree,
      isUpdate,
      message: typed ?? message,
      pushesTurns,
    });
    await Promise.allSettled([pushing]);
    // A push goes on when its dialog is closed, and another may be open by now.
    if (useView.getState().dialog !== dialog) return reportRefusal(pushing);

    await pushing.catch((refusal: unknown) => {
      askAgain();
      throw refusal;
    });
    closeDialog();
  }

  const isUpdate = preview?.isUpdate ?? isLive(pullRequest);
  const isOpening = !isUpdate || !pullRequest?.hasUnpushed;

  return (
    <Dialog
      title={isOpening ? `Open a pull request for “${title}”` : `Push an update of “${title}”`}
      submitLabel={isOpening ? 'Open PR' : 'Push update'}
      canSubmit={preview !== undefined}
      pendingText="Committing and pushing…"
      onSubmit={push}
      onClose={closeDialog}
    >
      {preview && (
        <>
          <Plan preview={preview} />
          <CommitFields preview={preview} message={typed ?? preview.message} onChange={setTyped} />
          <CheckField
            label="Push each later turn without asking"
            hint="That publishes code you have not read, and runs your hooks and set-up on it outside the sandbox. A turn that changes hooks, install scripts or CI workflows still waits for you."
            value={pushesTurns}
            onChange={setPushesTurns}
          />
        </>
      )}
      {!preview && <Reading what="the changes" {...previewing} />}
    </Dialog>
  );
}

export const offerPush = (agent: Agent): void => openDialog(<PushDialog agent={agent} />);
