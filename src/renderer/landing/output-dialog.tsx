import { closeDialog } from '../app/view.js';
import { AnsiText } from '../conversation/ansi-text.js';
import { useHost } from '../host/use-host.js';
import { Button } from '../ui/button.js';
import { Modal, ModalTitle } from '../ui/dialog.js';
import { Reading } from '../ui/reading.js';
import { Scroller } from '../ui/scroller.js';
import { useAnswer } from '../ui/use-answer.js';

export function OutputDialog({ id, reason }: { id: string; reason: string }) {
  const { api } = useHost();
  const { answer, ...asking } = useAnswer(id, (signal) => api.landings.output({ id }, { signal }));
  return (
    <Modal className="flex max-w-3xl flex-col gap-3 p-5" onClose={closeDialog}>
      <ModalTitle>Why it did not land</ModalTitle>
      <p className="text-dim">{reason}</p>
      {answer === undefined ? (
        <Reading what="the output" {...asking} />
      ) : (
        // Reversed, it opens at the end, where a failure is summed up.
        <Scroller label="Output" className="flex min-h-0 flex-col-reverse rounded-md bg-well p-2.5">
          <pre className="text-xs whitespace-pre-wrap wrap-anywhere">
            <AnsiText text={answer} />
          </pre>
        </Scroller>
      )}
      <div className="flex justify-end">
        <Button onClick={closeDialog}>Close</Button>
      </div>
    </Modal>
  );
}
