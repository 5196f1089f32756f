import { Unplug } from 'lucide-react';
import type { AgentStatus } from '../../shared/agent.js';
import { useIsLinked } from '../host/use-host.js';
import { StatusIcon } from '../tile/status.js';

/** The icon of a status, for as long as the status is known to be true. */
export function AgentIcon({ status }: { status: AgentStatus }) {
  return useIsLinked() ? <StatusIcon status={status} /> : <Unplug className="text-dim" />;
}
