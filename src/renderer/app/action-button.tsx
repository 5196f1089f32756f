import { fleetOf, useHost } from '../host/use-host.js';
import { useHosts } from '../hosts/on-wall.js';
import { Button } from '../ui/button.js';
import { KeyHint } from '../ui/key-hint.js';
import type { FleetAction } from './action.js';
import { reportRefusal } from './refusals.js';

export function ActionButton({ action }: { action: FleetAction }) {
  const host = useHost();
  const isOffered = useHosts(() => action.isOffered?.(fleetOf(host)) ?? true);
  return (
    <Button disabled={!isOffered} onClick={() => reportRefusal(Promise.resolve(action.run(host)))}>
      {action.label}
      <span className="contents max-lg:hidden">
        <KeyHint keys={action.keys} />
      </span>
    </Button>
  );
}
