import { useState } from 'react';
import type { Agent } from '../../shared/agent.js';
import { closeDialog } from '../app/view.js';
import { useHost } from '../host/use-host.js';
import { Dialog } from '../ui/dialog.js';
import { TextField } from '../ui/field.js';

export function RenameDialog({ agent }: { agent: Agent }) {
  const { api } = useHost();
  const [title, setTitle] = useState(agent.title);
  const rename = () => api.agents.rename({ id: agent.id, title }).then(closeDialog);
  return (
    <Dialog title="Rename agent" submitLabel="Rename" onSubmit={rename} onClose={closeDialog}>
      <TextField
        label="Title"
        value={title}
        onChange={setTitle}
        onFocus={(event) => event.target.select()}
      />
    </Dialog>
  );
}
