import { useState } from 'react';
import { closeDialog } from '../app/view.js';
import { useHost } from '../host/use-host.js';
import { Dialog } from '../ui/dialog.js';
import { TextField } from '../ui/field.js';
import { openFolder } from './open-folder.js';

export function FolderPathDialog() {
  const host = useHost();
  const [path, setPath] = useState('');
  return (
    <Dialog
      title="Open a folder"
      submitLabel="Open"
      onSubmit={() => openFolder(host, path)}
      onClose={closeDialog}
    >
      <TextField
        label="Path"
        hint={`A folder on ${host.remoteName ?? 'the computer that runs Weft'}, usually a git repository.`}
        placeholder="~/code/storefront"
        value={path}
        onChange={setPath}
      />
    </Dialog>
  );
}
