import { useEffect } from 'react';
import type { Agent } from '../../shared/agent.js';
import { holds } from '../../shared/check.js';
import { useHost, useIsLinked } from '../host/use-host.js';

/** A receipt on screen has to go stale when files are edited by hand. */
export function useFileWatch({ id, check, status }: Agent): void {
  const { api } = useHost();
  const isWanted = useIsLinked() && holds(check);
  useEffect(() => {
    // A link that has dropped is reported elsewhere.
    if (isWanted) api.checks.watchFiles({ id }).catch(() => {});
    // oxlint-disable-next-line react/exhaustive-effect-dependencies -- a turn ends the watch
  }, [api, id, isWanted, status]);
}
