import { useState } from 'react';
import { closeDialog } from '../app/view.js';
import { Dialog } from './dialog.js';
import { TextField } from './field.js';

interface RenameDialogProps {
  noun: string;
  title: string;
  rename: (title: string) => Promise<unknown>;
}

export function RenameDialog({ noun, title, rename }: RenameDialogProps) {
  const [typed, setTyped] = useState(title);
  return (
    <Dialog
      title={`Rename ${noun}`}
      submitLabel="Rename"
      onSubmit={() => rename(typed).then(closeDialog)}
      onClose={closeDialog}
    >
      <TextField
        label="Title"
        value={typed}
        onChange={setTyped}
        onFocus={(event) => event.target.select()}
      />
    </Dialog>
  );
}
