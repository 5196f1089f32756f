import { closeDialog, openDialog, showAgent } from '../app/view.js';
import type { Host } from '../host/hosts.js';
import { TrustDialog } from '../projects/trust-dialog.js';

/** Goes to the thread's agent, or gives it one, asking for trust first if its folder is new. */
export async function openThread(host: Host, threadId: string): Promise<void> {
  const opened = await host.api.history.open({ threadId });
  if ('untrusted' in opened) {
    const again = () => openThread(host, threadId);
    return openDialog(<TrustDialog folder={opened.untrusted} onTrusted={again} />, host.id);
  }
  closeDialog();
  showAgent(opened, host.id);
}
