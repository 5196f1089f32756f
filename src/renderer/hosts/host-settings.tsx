import { type KeyboardEvent, useState } from 'react';
import type { Remote } from '../../shared/remote.js';
import { isLinked } from '../host/hosts.js';
import { useFleet, useHost } from '../host/use-host.js';
import { chooseFolder } from '../projects/choose-folder.js';
import { Rows } from '../settings/rows.js';
import { Button, ButtonRow } from '../ui/button.js';
import { ErrorText } from '../ui/error-text.js';
import { TextField } from '../ui/field.js';
import { isComposing } from '../ui/keys.js';
import { useAction } from '../ui/use-action.js';
import { Verbatim } from '../ui/verbatim.js';
import { findHost, useHosts } from './on-wall.js';
import { useLinkFault } from './use-link-fault.js';

interface LeaveProps {
  /** Runs what replaces the Settings dialog. */
  leave: (next: () => void) => void;
}

/** These fields sit in the form of Settings, which Enter would otherwise save and close. */
const onEnter = (act: () => void) => (event: KeyboardEvent) => {
  if (event.key !== 'Enter' || isComposing(event.nativeEvent)) return;
  if (!(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  act();
};

function HostRow({ remote: { id, name, command }, leave }: LeaveProps & { remote: Remote }) {
  const { api } = useHost();
  const { run, error } = useAction();
  const [edited, setEdited] = useState<string | null>(null);
  const far = useHosts(() => [findHost(id)].find((host) => host && isLinked(host)));
  const fault = useLinkFault(id);
  const apply = () =>
    run(() => api.remotes.change({ id, command: edited ?? command }).then(() => setEdited(null)));
  return (
    <li className="grid gap-1.5">
      <p className="flex gap-2">
        <span className="truncate font-medium">{name}</span>
        <output className={far ? 'text-ok' : 'text-dim'}>
          {far ? 'Connected' : fault ? 'Not connected' : 'Connecting…'}
        </output>
      </p>
      {edited === null ? (
        <p className="text-xs text-dim">
          <Verbatim text={command} />
        </p>
      ) : (
        <div role="presentation" onKeyDown={onEnter(apply)}>
          <TextField label={`Command of ${name}`} value={edited} onChange={setEdited} />
        </div>
      )}
      <ErrorText>{error ?? (far ? null : fault)}</ErrorText>
      <ButtonRow>
        {far && <Button onClick={() => leave(() => chooseFolder(far))}>Open a folder</Button>}
        <Button onClick={edited === null ? () => setEdited(command) : apply}>
          {edited === null ? 'Change the command' : 'Apply'}
        </Button>
        <Button aria-label={`Remove ${name}`} onClick={() => run(() => api.remotes.remove({ id }))}>
          Remove
        </Button>
      </ButtonRow>
    </li>
  );
}

function NewHost() {
  const { api } = useHost();
  const { run, error } = useAction();
  const [name, setName] = useState('');
  const [command, setCommand] = useState('');
  const add = () =>
    run(async () => {
      await api.remotes.add({ name, command });
      setName('');
      setCommand('');
    });
  return (
    <div role="presentation" className="grid gap-2" onKeyDown={onEnter(add)}>
      <div className="grid grid-cols-[1fr_2.5fr] gap-3">
        <TextField label="Name" placeholder="box" value={name} onChange={setName} />
        <TextField
          label="Command"
          placeholder="ssh box weft connect"
          hint="It ends in “weft connect” and asks for no password."
          value={command}
          onChange={setCommand}
        />
      </div>
      <ErrorText>{error}</ErrorText>
      <ButtonRow>
        <Button onClick={add}>Add the host</Button>
      </ButtonRow>
    </div>
  );
}

export function HostSettings({ leave }: LeaveProps) {
  const remotes = useFleet((fleet) => fleet.remotes);
  return (
    <>
      <p className="text-dim">
        Agents on other machines join this wall. Each machine needs this version of Weft, and a
        command that reaches it. Removing one here leaves its agents running there.
      </p>
      <Rows label="Remote hosts">
        {remotes.map((remote) => (
          <HostRow key={remote.id} remote={remote} leave={leave} />
        ))}
      </Rows>
      <NewHost />
    </>
  );
}
