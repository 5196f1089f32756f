import { NEW_AGENT_DRAFT } from '../../shared/fleet.js';
import { showHistory, useView } from '../app/view.js';
import { appendText } from '../composer/message.js';
import { type Host, isLinked } from '../host/hosts.js';
import { fleetOf, useDraft, useHost } from '../host/use-host.js';
import { SelectField } from '../ui/field.js';
import { findHost, hostInView, loadedHosts, useHosts } from './on-wall.js';

const nameOf = ({ remoteName }: Host) => remoteName ?? 'This machine';

export const canStartAgents = (host: Host): boolean =>
  isLinked(host) && fleetOf(host).projects.length > 0;

/** Moves the New agent dialog to another host, and its prompt with it. */
export function HostField() {
  const host = useHost();
  const [prompt, type] = useDraft(NEW_AGENT_DRAFT);
  const hosts = useHosts(() =>
    loadedHosts().filter((each) => each === host || canStartAgents(each)),
  );
  if (hosts.length < 2) return null;
  return (
    <SelectField
      label="Host"
      value={host.id}
      options={hosts.map((each) => ({ value: each.id, label: nameOf(each) }))}
      onChange={(dialogHostId) => {
        const other = findHost(dialogHostId);
        if (!other) return;
        if (prompt !== '') appendText(other, NEW_AGENT_DRAFT, prompt);
        type('');
        useView.setState({ dialogHostId });
      }}
    />
  );
}

/** Each host has a history of its own. */
export function HistoryHostPicker() {
  const hosts = useHosts(loadedHosts);
  const shown = useHosts(hostInView);
  if (hosts.length < 2) return null;
  return (
    <select
      aria-label="Host"
      className="h-7 rounded-md border bg-well pr-7 pl-2"
      value={shown.id}
      onChange={({ target }) => showHistory(hosts[target.selectedIndex]?.id ?? null)}
    >
      {hosts.map((host) => (
        <option key={host.id} value={host.id}>
          {nameOf(host)}
        </option>
      ))}
    </select>
  );
}
