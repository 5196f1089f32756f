import type { Folder } from '../../shared/project.js';
import { closeDialog, showProject } from '../app/view.js';
import { useHost } from '../host/use-host.js';
import { Dialog } from '../ui/dialog.js';
import { Verbatim } from '../ui/verbatim.js';
import { awaitsUser, openProjectSettings } from './open-settings.js';

interface TrustDialogProps {
  folder: Folder;
  /** Takes the place of showing the project. */
  onTrusted?: () => Promise<unknown>;
}

export function TrustDialog({ folder, onTrusted }: TrustDialogProps) {
  const { api, id: hostId } = useHost();

  async function trust() {
    const project = await api.projects.trust({ path: folder.path });
    if (onTrusted) return onTrusted();
    const view = await api.projects.commands({ id: project.id });
    showProject(project.id, hostId);
    return awaitsUser(view) ? openProjectSettings(project.id, hostId) : closeDialog();
  }

  return (
    <Dialog title="Trust this folder?" submitLabel="Trust" onSubmit={trust} onClose={closeDialog}>
      <p className="rounded-md bg-well px-2.5 py-1.5">
        <Verbatim text={folder.path} />
      </p>
      <p>Trust it only if you would run its code yourself. Once it is trusted:</p>
      <ul className="grid list-disc gap-1 pl-5 marker:text-dim">
        <li>
          Codex loads its <code>AGENTS.md</code> and its <code>.codex</code> configuration.
        </li>
        <li>MCP servers and hooks named in that configuration run outside the sandbox.</li>
        <li>Its git hooks run, also outside the sandbox, when an agent’s worktree is made.</li>
      </ul>
      {folder.noWorktrees !== null && <p className="text-dim">{folder.noWorktrees}</p>}
    </Dialog>
  );
}
