import { type Remote, UNREADABLE } from '../../shared/remote.js';
import { remoteHosts } from '../host/hosts.js';
import { useFleet } from '../host/use-host.js';
import { useHosts } from './on-wall.js';

/** The local host knows why a link failed, and only this page that what came over it was unfit. */
export function useLinkFault(id: string): Remote['fault'] {
  const ofLink = useFleet(({ remotes }) => remotes.find((remote) => remote.id === id)?.fault);
  const isUnreadable = useHosts(() =>
    remoteHosts().some((far) => far.id === id && far.fleet.store.getState().fault === UNREADABLE),
  );
  return ofLink ?? (isUnreadable ? UNREADABLE : null);
}
