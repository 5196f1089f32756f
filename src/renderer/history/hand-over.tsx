import type { ThreadSource } from '../../shared/api/history.js';
import { closeDialog, openDialog } from '../app/view.js';
import type { Host } from '../host/hosts.js';
import { Button } from '../ui/button.js';
import { Modal, ModalTitle } from '../ui/dialog.js';
import { Verbatim } from '../ui/verbatim.js';

function CommandDialog({ command, isCopied }: { command: string; isCopied: boolean }) {
  return (
    <Modal className="grid max-w-xl gap-4 overflow-y-auto p-5" onClose={closeDialog}>
      <ModalTitle>Continue in the Codex CLI</ModalTitle>
      <p>{isCopied ? 'Copied. Paste it into a terminal:' : 'Copy this into a terminal:'}</p>
      <p className="rounded-md bg-well px-2.5 py-1.5 break-all select-all">
        <Verbatim text={command} />
      </p>
      <p className="text-dim">
        One program at a time can work on a thread, and Weft is not holding this one. Quit the CLI
        before you send it more from here.
      </p>
      <div className="flex justify-end">
        <Button tone="primary" onClick={closeDialog}>
          Done
        </Button>
      </div>
    </Modal>
  );
}

export async function copyCliCommand({ api, id }: Host, source: ThreadSource): Promise<void> {
  const { command } = await api.history.handOver({ source });
  // A browser may refuse the clipboard once the click is a moment old.
  const isCopied = await navigator.clipboard.writeText(command).then(
    () => true,
    () => false,
  );
  openDialog(<CommandDialog command={command} isCopied={isCopied} />, id);
}
