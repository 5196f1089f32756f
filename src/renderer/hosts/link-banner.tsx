import { Unplug } from 'lucide-react';
import { useStore } from 'zustand';
import { counted } from '../../shared/words.js';
import { reportRefusal } from '../app/refusals.js';
import { type Host, isLinked, isLoaded } from '../host/hosts.js';
import { useHost } from '../host/use-host.js';
import { Banner } from '../ui/banner.js';
import { Button } from '../ui/button.js';
import { useHosts } from './on-wall.js';
import { useLinkFault } from './use-link-fault.js';

/** Why a remote host is out of reach. It belongs to the local host, which runs the command. */
export function LinkBanner({ far }: { far: Host }) {
  const { api } = useHost();
  const fault = useLinkFault(far.id);
  const [isUp, wasUp] = useHosts(() => [isLinked(far), isLoaded(far)]);
  const held = useStore(far.held);
  if (isUp || !fault) return null;
  const outlook = wasUp ? 'Its agents go on, and Weft is reconnecting.' : 'Weft keeps trying.';
  const promise = held > 0 ? ` ${counted(held, 'message')} will be delivered once it is back.` : '';
  return (
    <Banner
      icon={Unplug}
      role="alert"
      message={`${far.remoteName} cannot be reached. ${outlook}${promise}\n${fault}`}
    >
      <Button onClick={() => reportRefusal(api.remotes.retry({ id: far.id }))}>Try now</Button>
    </Banner>
  );
}
