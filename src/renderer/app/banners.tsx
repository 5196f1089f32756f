import { CircleAlert, Info, Unplug, X } from 'lucide-react';
import { AccountBanner } from '../account/account-banner.js';
import { PauseBanner } from '../account/pause-banner.js';
import { SelectionBanner } from '../composer/selection-banner.js';
import { isLinked as isHostLinked } from '../host/hosts.js';
import { useFleet, useHost, useIsLinked } from '../host/use-host.js';
import { LinkBanner } from '../hosts/link-banner.js';
import { OnHost } from '../hosts/on-host.js';
import { everyHost, useHosts } from '../hosts/on-wall.js';
import { DiskBanner } from '../removal/disk-banner.js';
import { Banner } from '../ui/banner.js';
import { IconButton } from '../ui/button.js';
import { dismissRefusal, reportRefusal, useRefusal } from './refusals.js';

/** A new host has a new token, which a browser's tab cannot learn. */
export const IF_IT_HAS_QUIT = window.weft
  ? ''
  : 'If Weft has quit, start it again and open the address that it prints.';

const LINK_DOWN = `Weft’s host cannot be reached, so this wall may be out of date. Reconnecting…\n${IF_IT_HAS_QUIT}`;

function HostBanners({ withAccount }: { withAccount: boolean }) {
  const { api } = useHost();
  const notices = useFleet((fleet) => fleet.notices);
  return (
    <>
      {withAccount && <AccountBanner />}
      <PauseBanner />
      <DiskBanner />
      {notices.map(({ id, message }) => (
        <Banner key={id} icon={Info} message={message}>
          <IconButton
            icon={X}
            label="Dismiss"
            onClick={() => reportRefusal(api.fleet.dismissNotice({ id }))}
          />
        </Banner>
      ))}
      <SelectionBanner />
    </>
  );
}

export function Banners() {
  const isLinked = useIsLinked();
  const hasProjects = useFleet(({ projects }) => projects.length > 0);
  const remotes = useHosts(() => everyHost().slice(1));
  const reached = useHosts(() => remotes.filter(isHostLinked));
  const refusal = useRefusal(({ message }) => message);
  return (
    <>
      {!isLinked && <Banner icon={Unplug} role="alert" message={LINK_DOWN} />}
      {isLinked && remotes.map((far) => <LinkBanner key={far.id} far={far} />)}
      {/* Someone whose agents all run elsewhere needs no account here. */}
      <HostBanners withAccount={hasProjects} />
      {reached.map((far) => (
        <OnHost key={far.id} host={far}>
          <HostBanners withAccount />
        </OnHost>
      ))}
      {refusal !== null && (
        <Banner icon={CircleAlert} role="alert" message={refusal}>
          <IconButton icon={X} label="Dismiss" onClick={dismissRefusal} />
        </Banner>
      )}
    </>
  );
}
