import { CircleAlert, Info, Unplug, X } from 'lucide-react';
import { AccountBanner } from '../account/account-banner.js';
import { PauseBanner } from '../account/pause-banner.js';
import { SelectionBanner } from '../composer/selection-banner.js';
import { useFleet, useHost, useIsLinked } from '../host/use-host.js';
import { DiskBanner } from '../removal/disk-banner.js';
import { Banner } from '../ui/banner.js';
import { IconButton } from '../ui/button.js';
import { dismissRefusal, reportRefusal, useRefusal } from './refusals.js';

const LINK_DOWN = 'Weft’s host cannot be reached, so this wall may be out of date. Reconnecting…';

export function Banners({ withAccount }: { withAccount: boolean }) {
  const { api } = useHost();
  const isLinked = useIsLinked();
  const notices = useFleet((fleet) => fleet.notices);
  const refusal = useRefusal(({ message }) => message);
  return (
    <>
      {!isLinked && <Banner icon={Unplug} role="alert" message={LINK_DOWN} />}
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
      {refusal !== null && (
        <Banner icon={CircleAlert} role="alert" message={refusal}>
          <IconButton icon={X} label="Dismiss" onClick={dismissRefusal} />
        </Banner>
      )}
      <SelectionBanner />
    </>
  );
}
