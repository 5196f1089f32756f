import { useState } from 'react';
import type { Settings } from '../../shared/settings.js';
import { closeDialog } from '../app/view.js';
import { useFleet, useHost } from '../host/use-host.js';
import { Dialog } from '../ui/dialog.js';
import { CheckField, TextField } from '../ui/field.js';

export function SettingsDialog() {
  const { api } = useHost();
  const [changes, setChanges] = useState<Partial<Settings>>({});
  const settings = { ...useFleet((fleet) => fleet.settings), ...changes };
  const save = () => api.fleet.changeSettings(changes).then(closeDialog);
  return (
    <Dialog title="Settings" submitLabel="Save" onSubmit={save} onClose={closeDialog}>
      <CheckField
        label="Allow other billing"
        hint="Lets agents run on an API key or another provider, which may charge for every token. While this is off, only a ChatGPT sign-in is used."
        value={settings.allowOtherBilling}
        onChange={(allowOtherBilling) => setChanges({ ...changes, allowOtherBilling })}
      />
      <TextField
        label="Codex binary"
        hint="The path of another Codex to run. Leave it empty for the one that comes with Weft."
        value={settings.codexPath}
        onChange={(codexPath) => setChanges({ ...changes, codexPath })}
      />
    </Dialog>
  );
}
