import { NewAgentDialog } from '../new-agent/new-agent-dialog.js';
import { FolderPathDialog } from '../projects/folder-path-dialog.js';
import { TrustDialog } from '../projects/trust-dialog.js';
import { SettingsDialog } from '../settings/settings-dialog.js';
import { RenameDialog } from '../tile/rename-dialog.js';
import { useView } from './view.js';

export function Dialogs() {
  const dialog = useView((view) => view.dialog);
  if (!dialog) return null;
  switch (dialog.kind) {
    case 'new-agent':
      return <NewAgentDialog />;
    case 'settings':
      return <SettingsDialog />;
    case 'folder-path':
      return <FolderPathDialog />;
    case 'trust':
      return <TrustDialog folder={dialog.folder} />;
    case 'rename':
      return <RenameDialog agent={dialog.agent} />;
  }
}
